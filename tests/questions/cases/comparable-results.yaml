records:
  - id: quiz
    metric: {direction: higher_is_better}
    disposition:
      verified_results:
        - {model_id: Model A, score: 9.5, unit: percent, benchmark_version: "1", configuration: plain}
        - {model_id: Model B, score: 80, unit: "%", benchmark_version: "1", configuration: plain}
        - {model_id: Model B, score: 90, unit: "%", benchmark_version: "1", configuration: tools}
        - {model_id: Model B, score: 70, unit: "%", benchmark_version: "2", configuration: plain}
        - {model_id: Model B, score: 4, unit: points, benchmark_version: "1", configuration: plain}
        - {model_id: Model C, score: 60, unit: "%", configuration: plain}
        - {model_id: Model D, score: 50, unit: "%", configuration: plain}
    models_covered:
      - {model_id: lab/a, model_id_as_evaluated: Model A, score: 9.5, unit: "%", benchmark_version: "1",
         configuration: plain, attribution: verified}
      - {model_id: lab/e, score: 99, unit: "%", benchmark_version: "1", configuration: plain,
         attribution: unverified-legacy}
      - {model_id: lab/f, score: 98, unit: "%", benchmark_version: "1", configuration: plain}
  - id: errors
    metric: {direction: lower_is_better}
    models_covered:
      - {model_id: lab/a, score: 12, unit: "%", benchmark_version: "1", configuration: plain, attribution: verified}
      - {model_id: lab/b, score: 0, unit: "%", benchmark_version: "1", configuration: plain, attribution: verified}
  - id: lonely
    disposition:
      verified_results: [{model_id: Model A, score: 1, unit: "%", benchmark_version: "1", configuration: plain}]
    models_covered:
      - {model_id: lab/a, model_id_as_evaluated: Model A, score: 1, unit: "%", benchmark_version: "1",
         configuration: plain, attribution: verified}
  - {id: old_name, disposition: {status: alias, canonical_id: errors}}
left_out: [lonely]
asks:
  - answer: |
      benchmark | version | configuration | unit | model | score
      errors | 1 | plain | percent | lab/b | 0
      errors | 1 | plain | percent | lab/a | 12
      quiz | 1 | plain | percent | Model B | 80
      quiz | 1 | plain | percent | Model A | 9.5
  - parameters: {benchmark: old_name}
    answer: |
      benchmark | version | configuration | unit | model | score
      errors | 1 | plain | percent | lab/b | 0
      errors | 1 | plain | percent | lab/a | 12
