records:
  - id: mmlu
    build: {commit: abc123, built_at: "2026-10-01T08:00:00+00:00"}
    disposition: {status: active}
    freshness: {researched: "2026-08", researched_by: Model A, reviewed: "2026-09-08"}
    sources:
      - {url: "https://example.org/z", title: Last, accessed: "2026-08-02"}
      - {url: "https://example.org/a"}
  - {id: old_name, disposition: {status: alias, canonical_id: bare}}
  - {id: bare}
left_out: [bare, old_name]
asks:
  - answer: |
      field | date | value
      record | | https://w3id.org/benchkg/benchmark/mmlu#record
      build | 2026-10-01T08:00:00Z | abc123
      disposition | | active
      researched | 2026-08 | Model A
      reviewed | 2026-09-08 | unknown
      source | 2026-08-02 | https://example.org/z
      source | | https://example.org/a
  - parameters: {benchmark: old_name}
    answer: |
      field | date | value
      record | | https://w3id.org/benchkg/benchmark/bare#record
      researched | | unknown
      reviewed | | never
      record | | https://w3id.org/benchkg/benchmark/old_name#record
      disposition | | alias
      researched | | unknown
      reviewed | | never
