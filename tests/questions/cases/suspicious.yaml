records:
  - {id: public, contamination: {risk: low}, dataset: {public_test_set: true}}
  - {id: private, contamination: {risk: low}, dataset: {public_test_set: false}}
  - {id: unsaid, contamination: {risk: low}}
  - {id: above, saturation: {status: open, top_score: 80.5}, metric: {direction: higher_is_better, human_baseline: 9}}
  - {id: below, saturation: {status: open, top_score: 0}, metric: {direction: lower_is_better, human_baseline: 5}}
  - {id: worse, saturation: {status: open, top_score: 9}, metric: {direction: lower_is_better, human_baseline: 5}}
  - {id: level, saturation: {status: open, top_score: 9}, metric: {direction: higher_is_better, human_baseline: 9}}
  - {id: aimless, saturation: {status: open, top_score: 9}, metric: {human_baseline: 5}}
  - {id: watched, saturation: {status: watch, top_score: 9}, metric: {direction: higher_is_better, human_baseline: 5}}
  - {id: lingering, status: active, saturation: {status: saturated}}
  - {id: retired, status: saturated, saturation: {status: saturated}}
  - {id: beaten, saturation: {top_score: 80}, models_covered: [{model_id: a, score: 85}, {model_id: b, score: 90}]}
  - {id: unbeaten, saturation: {top_score: 80}, metric: {direction: lower_is_better},
     models_covered: [{model_id: a, score: 80}, {model_id: b, score: 90}]}
left_out: [unbeaten, private, unsaid, worse, level, aimless, watched, retired]
asks:
  - answer: |
      problem | benchmark | top_score | human_baseline | best_score
      low-risk-but-public | public | | |
      open-but-past-human | above | 80.5 | 9 |
      open-but-past-human | below | 0 | 5 |
      saturated-but-active | lingering | | |
      top-score-beaten | beaten | 80 | | 90
