records:
  - {id: next_day, released: "2025-01-01", contamination: {risk: low}}
  - {id: same_day, released: "2024-12-31"}
  - {id: bare_year, released: "2024", category: math}
  - {id: june, released: "2024-06", disposition: {status: historical}}
  - {id: later, released: "2026", contamination: {risk: high}, category: math}
  - {id: undated}
  - {id: old_name, released: "2026", disposition: {status: alias, canonical_id: later}}
left_out: [same_day, bare_year, undated, old_name]
asks:
  - answer: |
      benchmark | released | verdict | risk | category | disposition
      later | 2026 | after | high | math |
      next_day | 2025-01-01 | after | low | knowledge |
  - parameters: {date: "2024-06-15"}
    answer: |
      benchmark | released | verdict | risk | category | disposition
      later | 2026 | after | high | math |
      next_day | 2025-01-01 | after | low | knowledge |
      same_day | 2024-12-31 | after | unknown | knowledge |
      june | 2024-06 | uncertain | unknown | knowledge | historical
      bare_year | 2024 | uncertain | unknown | math |
  - parameters: {date: "2024-06", category: knowledge}
    answer: |
      benchmark | released | verdict | risk | category | disposition
      next_day | 2025-01-01 | after | low | knowledge |
      same_day | 2024-12-31 | after | unknown | knowledge |
