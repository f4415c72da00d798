records:
  - {id: quiz, name: Quiz, aliases: [Épreuve]}
  - {id: quiz_two, name: QUIZ, aliases: [A Long Name That Two Records Share]}
  - {id: third, aliases: [quiz, épreuve, A long name that two records share]}
  - {id: single, name: Single, aliases: [SINGLE]}
  - {id: old_name, name: Single, disposition: {status: alias, canonical_id: single}}
left_out: [single, old_name]
asks:
  - answer: |
      name | benchmark | field
      a long name that two records share | quiz_two | alias
      a long name that two records share | third | alias
      quiz | quiz | id
      quiz | quiz_two | name
      quiz | third | alias
      épreuve | quiz | alias
      épreuve | third | alias
