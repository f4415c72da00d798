records:
  - {id: fresh, category: domain, tags: [biomedical], contamination: {risk: low}, saturation: {status: open},
     harness: {lm_eval: "`arc_easy`, `sciq`", inspect_evals: winogrande}}
  - {id: old_name, harness: {helm: boolq}, disposition: {status: alias, canonical_id: fresh}}
  - {id: piqa, subcategory: Medical exams, status: superseded, contamination: {risk: medium},
     saturation: {status: watch}, harness: {lm_eval: "`arc_easy`, `piqa`"}}
  - {id: blank, domains: [{id: clinical_medicine, directness: direct}], lineage: {family: leaked},
     harness: {helm: "mmlu:subject=anatomy", lm_eval: sciq}}
  - {id: maybe, category: math, contamination: {risk: low}, harness: {bigbench: no_such_task}}
  - {id: leaked, page_kind: family, contamination: {risk: high}, harness: {lm_eval: sciq}}
  - {id: solved, saturation: {status: saturated}, harness: {lm_eval: sciq}}
  - {id: retired, status: saturated, harness: {lm_eval: sciq}}
  - {id: misspelt, contamination: {risk: low}, harness: {lm_eval: no_such_task}}
  - {id: unrun, contamination: {risk: low}, saturation: {status: open}}
left_out: [old_name, leaked, solved, retired, misspelt, unrun]
asks:
  - answer: |
      benchmark | risk | saturation | harness | task | note | command
      fresh | low | open | inspect_evals | winogrande | | inspect eval inspect_evals/winogrande --model MODEL --log-dir results/inspect_evals
      fresh | low | open | lm_eval | arc_easy | runs only a part; 1 of 2 tasks | lm_eval --model hf --model_args pretrained=MODEL --tasks arc_easy --output_path results/lm_eval
      fresh | low | open | helm | boolq | | helm-run --run-entries boolq --models-to-run MODEL --enable-huggingface-models MODEL --suite SUITE --max-eval-instances 1000000000 --output-path results/helm
      piqa | medium | watch | lm_eval | piqa | superseded; 1 of 2 tasks | lm_eval --model hf --model_args pretrained=MODEL --tasks piqa --output_path results/lm_eval
      maybe | low | unknown | bigbench | no_such_task | task unconfirmed |
      blank | unknown | unknown | lm_eval | sciq | high-risk parent | lm_eval --model hf --model_args pretrained=MODEL --tasks sciq --output_path results/lm_eval
      blank | unknown | unknown | helm | mmlu:subject=anatomy | high-risk parent; runs only a part | helm-run --run-entries mmlu:subject=anatomy --models-to-run MODEL --enable-huggingface-models MODEL --suite SUITE --max-eval-instances 1000000000 --output-path results/helm
  - parameters: {topic: MEDICAL, harness: lm-eval}
    answer: |
      benchmark | risk | saturation | harness | task | note | command
      fresh | low | open | lm_eval | arc_easy | runs only a part; 1 of 2 tasks | lm_eval --model hf --model_args pretrained=MODEL --tasks arc_easy --output_path results/lm_eval
      piqa | medium | watch | lm_eval | piqa | superseded; 1 of 2 tasks | lm_eval --model hf --model_args pretrained=MODEL --tasks piqa --output_path results/lm_eval
      blank | unknown | unknown | lm_eval | sciq | high-risk parent | lm_eval --model hf --model_args pretrained=MODEL --tasks sciq --output_path results/lm_eval
  - parameters: {topic: clinical medicine, harness: lm_eval}
    answer: |
      benchmark | risk | saturation | harness | task | note | command
      blank | unknown | unknown | lm_eval | sciq | high-risk parent | lm_eval --model hf --model_args pretrained=MODEL --tasks sciq --output_path results/lm_eval
  - parameters: {category: domain, harness: helm}
    answer: |
      benchmark | risk | saturation | harness | task | note | command
      fresh | low | open | helm | boolq | | helm-run --run-entries boolq --models-to-run MODEL --enable-huggingface-models MODEL --suite SUITE --max-eval-instances 1000000000 --output-path results/helm
