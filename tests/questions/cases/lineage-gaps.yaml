records:
  - {id: first, page_kind: family, lineage: {successors: [second, ghost], variants: [quiet, member]}}
  - {id: second, lineage: {predecessor: first}}
  - {id: quiet}
  - {id: member, lineage: {family: first}}
  - {id: unlisted, lineage: {family: first}}
  - {id: claimant, lineage: {predecessor: first, family: lost}}
  - {id: left, lineage: {variants: [right], successors: [right]}}
  - {id: right, lineage: {variants: [left]}}
  - {id: ring_a, lineage: {predecessor: ring_b, variants: [ring_c]}}
  - {id: ring_b, lineage: {family: ring_c}}
  - {id: ring_c}
  - {id: itself, lineage: {variants: [itself]}}
left_out: [second, member, unlisted, left, right]
asks:
  - answer: |
      problem | benchmark | field | other
      circular | itself | variants | itself
      circular | ring_a | predecessor | ring_b
      circular | ring_a | variants | ring_c
      circular | ring_b | family | ring_c
      dangling | claimant | family | lost
      dangling | first | successors | ghost
      one-sided | claimant | predecessor | first
      one-sided | first | variants | quiet
