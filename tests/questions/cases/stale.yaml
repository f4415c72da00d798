records:
  - {id: unread, freshness: {researched: "2026-09-01"}}
  - {id: day_before, freshness: {reviewed: "2025-12-31"}}
  - {id: same_day, freshness: {reviewed: "2026-01-01"}}
  - {id: bare_year, freshness: {reviewed: "2026"}}
  - {id: june, freshness: {reviewed: "2026-06"}}
  - {id: undated, freshness: {reviewed_by: Model A}}
left_out: [same_day, bare_year, june]
asks:
  - answer: |
      benchmark | verdict | reviewed | researched
      unread | never | | 2026-09-01
      day_before | stale | 2025-12-31 |
      undated | uncertain | |
  - parameters: {date: "2026-06"}
    answer: |
      benchmark | verdict | reviewed | researched
      unread | never | | 2026-09-01
      day_before | stale | 2025-12-31 |
      same_day | stale | 2026-01-01 |
      bare_year | uncertain | 2026 |
      undated | uncertain | |
