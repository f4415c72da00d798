records:
  - id: mmlu
    publisher: {org: "Other Lab (current host); Example Lab (dataset)", authors: [Author One]}
    harness: {lm_eval: "`sciq`, `piqa`", inspect_evals: no_such_task}
  - {id: old_name, disposition: {status: alias, canonical_id: mmlu}}
  - {id: solo, publisher: {org: Author Two, authors: [Author Two]}}
  - {id: nameless, publisher: {org: Not stated}}
left_out: [solo, nameless]
asks:
  - answer: &all |
      role | name | kind | evidence
      creator | Example Lab | organization | Example Lab (dataset)
      host | Other Lab | organization | Other Lab (current host)
      wrapper | lm_eval | harness | piqa
  - {parameters: {benchmark: old_name}, answer: *all}
  - parameters: {benchmark: solo}
    answer: |
      role | name | kind | evidence
      creator | Author Two | person | Author Two
  - parameters: {benchmark: nameless}
    answer: |
      role | name | kind | evidence
      unknown | | unknown | Not stated
