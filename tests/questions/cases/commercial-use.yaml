records:
  - {id: free, dataset: {license: MIT}}
  - {id: academic, category: math, dataset: {license: CC BY-NC 4.0}}
  - {id: code_only, dataset: {license: "MIT (code only); no licence is stated for the data"}}
  - {id: read_on, dataset: {license: "MIT (data). Write to us first."}}
  - {id: silent}
  - {id: old_name, dataset: {license: MIT}, disposition: {status: alias, canonical_id: academic}}
left_out: [old_name]
asks:
  - answer: |
      benchmark | verdict | spdx | licence_status | not_understood
      free | allowed | MIT | plain |
      academic | forbidden | CC-BY-NC-4.0 | plain |
      code_only | needs-reading | | unstated |
      read_on | needs-reading | MIT | plain | Write to us first
      silent | needs-reading | | unstated |
  - parameters: {benchmark: old_name}
    answer: &academic |
      benchmark | verdict | spdx | licence_status | not_understood
      academic | forbidden | CC-BY-NC-4.0 | plain |
  - {parameters: {category: math}, answer: *academic}
