records:
  - {id: mmlu, lineage: {successors: [solved, ghost], variants: [easier]}}
  - {id: old_name, disposition: {status: alias, canonical_id: mmlu}}
  - {id: oldest_name, disposition: {status: alias, canonical_id: old_name}}
  - {id: ring_a, lineage: {predecessor: ring_b}}
  - {id: ring_b, lineage: {predecessor: ring_a}}
  - {id: solved, saturation: {status: saturated}}
  - {id: older, released: "2023", status: active, saturation: {status: open}, contamination: {risk: low},
     lineage: {predecessor: solved}}
  - {id: newer, released: "2024-05", saturation: {status: watch}, lineage: {predecessor: old_name}}
  - {id: unjudged, released: "2026-01-02", lineage: {predecessor: older}}
  - {id: withdrawn, disposition: {status: historical}, lineage: {predecessor: mmlu}}
  - {id: undated, disposition: {status: unverified}, lineage: {predecessor: mmlu}}
  - {id: retired, status: saturated, lineage: {predecessor: mmlu}}
  - {id: easier, saturation: {status: open}}
left_out: [mmlu, old_name, solved, retired, easier]
asks:
  - answer: &all |
      successor | saturation | released | risk | status | note
      newer | watch | 2024-05 | unknown | unknown |
      older | open | 2023 | low | active |
      unjudged | unknown | 2026-01-02 | unknown | unknown |
      undated | unknown | | unknown | unknown | unverified
      ghost | unknown | | unknown | unknown | no record
  - {parameters: {benchmark: old_name}, answer: *all}
  - {parameters: {benchmark: oldest_name}, answer: *all}
  - parameters: {benchmark: ring_a}
    answer: |
      successor | saturation | released | risk | status | note
      ring_b | unknown | | unknown | unknown |
  - parameters: {benchmark: older}
    answer: |
      successor | saturation | released | risk | status | note
      unjudged | unknown | 2026-01-02 | unknown | unknown |
