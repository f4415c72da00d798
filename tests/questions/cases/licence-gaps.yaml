records:
  - {id: exams, page_kind: family, dataset: {license: MIT}}
  - {id: agrees, lineage: {family: exams}, dataset: {license: MIT License}}
  - {id: departs, lineage: {family: exams}, dataset: {license: CC BY-NC 4.0}}
  - {id: own_terms, lineage: {family: exams}, dataset: {license: Credentialed access under a data use agreement}}
  - {id: silent, lineage: {family: exams}}
  - {id: code_only, page_kind: family, dataset: {license: "MIT (code only); no licence is stated for the data"}}
  - {id: better, lineage: {family: code_only}, dataset: {license: Apache-2.0}}
  - {id: orphan, lineage: {family: ghost}, dataset: {license: Apache-2.0}}
  - {id: old_name, disposition: {status: alias, canonical_id: exams}}
left_out: [agrees, better, orphan, old_name]
asks:
  - answer: |
      problem | benchmark | spdx | family | family_spdx | not_understood
      differs | departs | CC-BY-NC-4.0 | exams | MIT |
      may-differ | own_terms | | exams | MIT | Credentialed access under a data use agreement
      no-licence | code_only | | | |
      no-licence | silent | | exams | MIT |
