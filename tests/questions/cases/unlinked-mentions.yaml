records:
  - {id: first, body: "See [c](third.md).\n\nSee [o](other.md).\n\nSee [g](ghost.md).", lineage: {variants: [ghost]}}
  - {id: second, body: "See [f](first.md).\n\nSee [n](nowhere.md).", lineage: {predecessor: first}}
  - {id: third, body: "See [f](first.md).\n\nSee [o](old_name.md).", lineage: {predecessor: second}}
  - {id: old_name, body: "See [f](first.md).", disposition: {status: alias, canonical_id: first}}
  - {id: other, body: "Not to be confused with [s](second.md).\n\nSee [t](twin.md).", lineage: {variants: [twin]}}
  - {id: twin, lineage: {variants: [other]}}
left_out: [third, old_name, twin]
asks:
  - answer: |
      benchmark | other | note | evidence
      first | other | | See [o](other.md).
      other | second | said to differ | Not to be confused with [s](second.md).
      second | nowhere | no record | See [n](nowhere.md).
  - parameters: {benchmark: first}
    answer: |
      benchmark | other | note | evidence
      first | other | | See [o](other.md).
