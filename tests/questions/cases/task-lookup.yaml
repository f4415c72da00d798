records:
  - {id: bones, harness: {lm_eval: mmlu_anatomy, helm: "mmlu:subject=anatomy"}}
  - {id: old_name, harness: {inspect_evals: no_such_task}, disposition: {status: alias, canonical_id: bones}}
  - {id: stars, harness: {lm_eval: mmlu_astronomy, helm: "mmlu:subject=astronomy"}}
  - {id: exams, harness: {helm: mmlu}}
  - {id: medley, harness: {lm_eval: pythia}}
  - {id: science, dataset: {url: "https://huggingface.co/datasets/allenai/sciq"}}
left_out: [stars, medley, science]
asks:
  - answer: |
      benchmark | harness | task | check | basis
      bones | lm_eval | mmlu_anatomy | confirmed | named
  - parameters: {task: "mmlu:subject=astronomy"}
    answer: |
      benchmark | harness | task | check | basis
      exams | helm | mmlu:subject=SUBJECT | confirmed | named
      stars | helm | mmlu:subject=astronomy | confirmed | named
  - parameters: {task: SciQ, harness: lm_eval}
    answer: |
      benchmark | harness | task | check | basis
      medley | lm_eval | sciq | confirmed | in a named group
      science | lm_eval | sciq | confirmed | same location
  - parameters: {task: no_such_task}
    answer: |
      benchmark | harness | task | check | basis
      bones | inspect_evals | no_such_task | missing | named
  - parameters: {task: "mmlu:subject=astro"}
    answer: |
      benchmark | harness | task | check | basis
      exams | helm | mmlu:subject=SUBJECT | confirmed | named
  - parameters: {task: mmlu_anat}
    answer: benchmark | harness | task | check | basis
