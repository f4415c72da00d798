records:
  - {id: both, status: active, dataset: {languages: [en, English, German]}}
  - {id: solved, status: active, saturation: {status: saturated}, dataset: {languages: [en]}}
  - {id: unsure, status: unknown, dataset: {languages: [en]}}
  - {id: silent, category: math, dataset: {languages: [en]}}
  - {id: code, category: coding, status: active, dataset: {languages: [Java]}}
  - {id: replaced, status: superseded, dataset: {languages: [en, fr]}}
  - {id: planned, status: proposed, dataset: {languages: [en]}}
  - {id: old_name, status: active, dataset: {languages: [en]}, disposition: {status: alias, canonical_id: both}}
left_out: [replaced, planned, old_name]
asks:
  - answer: |
      language | name | category | live | saturated | uncertain
      de | German | knowledge | 1 | 0 | 0
      en | English | knowledge | 2 | 1 | 1
      en | English | math | 0 | 0 | 1
      unknown | | coding | 1 | 0 | 0
  - parameters: {category: math}
    answer: |
      language | name | category | live | saturated | uncertain
      en | English | math | 0 | 0 | 1
