records:
  - {id: bones, harness: {lm_eval: mmlu_anatomy, helm: "mmlu:subject=anatomy", inspect_evals: no_such_task,
     bigbench: bone_names}}
  - {id: stars, harness: {lm_eval: mmlu_astronomy, helm: "mmlu:subject=astronomy"}}
  - {id: pronouns, harness: {lm_eval: winogrande}}
  - {id: old_name, harness: {inspect_evals: winogrande}, disposition: {status: alias, canonical_id: pronouns}}
left_out: [stars, pronouns]
asks:
  - answer: |
      benchmark | harness | task | check
      bones | bigbench | bone_names | unknown
      bones | helm | mmlu:subject=anatomy | confirmed
  - parameters: {task: "mmlu:subject=astronomy"}
    answer: |
      benchmark | harness | task | check
      stars | lm_eval | mmlu_astronomy | confirmed
  - parameters: {task: winogrande}
    answer: |
      benchmark | harness | task | check
      pronouns | inspect_evals | winogrande | confirmed
      pronouns | lm_eval | winogrande | confirmed
  - parameters: {task: Winogrande, harness: inspect_evals}
    answer: |
      benchmark | harness | task | check
      pronouns | lm_eval | winogrande | confirmed
