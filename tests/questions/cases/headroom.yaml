records:
  - {id: rising, metric: {direction: higher_is_better, unit: "%", min_score: 0, max_score: 100},
     saturation: {top_score: 88.7, as_of: "2026-03"},
     models_covered: [{model_id: a, score: 91.5}, {model_id: b, score: 99, unit: points}, {model_id: c, score: 1400}]}
  - {id: falling, category: safety, saturation: {top_score: 30},
     models_covered: [{model_id: a, score: 12, unit: "%"}, {model_id: b, score: 20}, {model_id: c, score: 80}],
     metric: {direction: lower_is_better, unit: percent, min_score: 0, max_score: 100}}
  - {id: topped, metric: {direction: higher_is_better, unit: points, max_score: 5}, saturation: {top_score: 5}}
  - {id: no_floor, metric: {direction: lower_is_better, unit: "%", max_score: 100}, saturation: {top_score: 4}}
  - {id: no_direction, metric: {max_score: 100}, saturation: {top_score: 0}}
  - {id: no_score, metric: {direction: higher_is_better, max_score: 100}, saturation: {status: open}}
  - {id: old_name, saturation: {top_score: 1}, models_covered: [{model_id: d, score: 95}],
     disposition: {status: alias, canonical_id: rising}}
left_out: [no_score, old_name]
asks:
  - answer: |
      benchmark | headroom | top_score | ceiling | unit | as_of | best_score | best_headroom
      falling | 30 | 30 | 0 | percent | | 12 | 12
      rising | 11.3 | 88.7 | 100 | percent | 2026-03 | 95 | 5
      topped | 0 | 5 | 5 | points | | |
      no_floor | | 4 | | percent | | |
      no_direction | | 0 | | | | |
  - parameters: {benchmark: old_name}
    answer: |
      benchmark | headroom | top_score | ceiling | unit | as_of | best_score | best_headroom
      rising | 11.3 | 88.7 | 100 | percent | 2026-03 | 95 | 5
  - parameters: {category: safety}
    answer: |
      benchmark | headroom | top_score | ceiling | unit | as_of | best_score | best_headroom
      falling | 30 | 30 | 0 | percent | | 12 | 12
