records:
  - {id: glue, harness: {lm_eval: "`cola`, `glue`"}}
  - {id: old_glue, disposition: {status: alias, canonical_id: glue}}
  - {id: mbpp, harness: {inspect_evals: mbpp, opencompass: mmlu_all_sets}}
  - {id: unrun, harness: {lm_eval: no_such_task}}
left_out: [old_glue, unrun]
asks:
  - answer: |
      benchmark | rank | harness | scope | runs_model_code | command
      glue | 1 | lm_eval | whole | no | lm_eval --model hf --model_args pretrained=MODEL --tasks glue --output_path results/lm_eval
      glue | 2 | lm_eval | part | no | lm_eval --model hf --model_args pretrained=MODEL --tasks cola --output_path results/lm_eval
      mbpp | 1 | inspect_evals | whole | yes | inspect eval inspect_evals/mbpp --model MODEL --log-dir results/inspect_evals
  - parameters: {benchmark: old_glue, harness: lm-eval}
    answer: |
      benchmark | rank | harness | scope | runs_model_code | command
      glue | 1 | lm_eval | whole | no | lm_eval --model hf --model_args pretrained=MODEL --tasks glue --output_path results/lm_eval
      glue | 2 | lm_eval | part | no | lm_eval --model hf --model_args pretrained=MODEL --tasks cola --output_path results/lm_eval
