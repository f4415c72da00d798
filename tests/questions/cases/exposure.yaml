records:
  - {id: mmlu_anatomy, contamination: {risk: high}, lineage: {family: middle, predecessor: old_id, variants: [twin]}}
  - {id: short_name, disposition: {status: alias, canonical_id: mmlu_anatomy}}
  - {id: middle, page_kind: family, contamination: {risk: medium}}
  - {id: root, contamination: {risk: high}, lineage: {variants: [middle], predecessor: ghost}}
  - {id: earlier, contamination: {risk: high}}
  - {id: old_id, disposition: {status: alias, canonical_id: earlier}}
  - {id: twin, contamination: {risk: high}, lineage: {variants: [mmlu_anatomy]}}
  - {id: later, contamination: {risk: high}, lineage: {predecessor: mmlu_anatomy}}
  - {id: ring_a, contamination: {risk: high}, lineage: {family: ring_b}}
  - {id: ring_b, contamination: {risk: high}, lineage: {predecessor: ring_a}}
left_out: [mmlu_anatomy, twin, later, old_id]
asks:
  - answer: &all |
      ancestor | risk | relation | via
      earlier | high | succeeds |
      root | high | variant_of | middle
  - {parameters: {benchmark: short_name}, answer: *all}
  - parameters: {benchmark: ring_a}
    answer: |
      ancestor | risk | relation | via
      ring_b | high | member_of |
  - parameters: {benchmark: twin}
    answer: ancestor | risk | relation | via
