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
left_out: [private, unsaid, worse, level, aimless, watched, retired]
asks:
  - answer: |
      problem | benchmark | top_score | human_baseline
      low-risk-but-public | public | |
      open-but-past-human | above | 80.5 | 9
      open-but-past-human | below | 0 | 5
      saturated-but-active | lingering | |
