records:
  - id: mmlu
    name: Exams
    released: "2020-09"
    paper: {title: A Test of Exams, arxiv: "2001.00100", year: 2021}
    publisher:
      org: Example Lab
      authors: [Author Z, Author B, Author C, Author D, Author E, Author F, Author G, Author H, Author A, et al.]
  - {id: old_name, name: Old Quiz, disposition: {status: alias, canonical_id: quiz}}
  - id: quiz
    name: Quiz
    released: "2019"
    paper: {url: "https://doi.org/10.1234/quiz"}
    dataset: {url: "https://example.org/quiz"}
left_out: [quiz]
asks:
  - answer: |
      benchmark | field | position | value
      mmlu | name | | Exams
      mmlu | title | | A Test of Exams
      mmlu | author | 1 | Author Z
      mmlu | author | 2 | Author B
      mmlu | author | 3 | Author C
      mmlu | author | 4 | Author D
      mmlu | author | 5 | Author E
      mmlu | author | 6 | Author F
      mmlu | author | 7 | Author G
      mmlu | author | 8 | Author H
      mmlu | author | 9 | Author A
      mmlu | author | 10 | et al.
      mmlu | year | | 2021
      mmlu | arxiv | | 2001.00100
      mmlu | publisher | | Example Lab
      mmlu | released | | 2020-09
  - parameters: {benchmark: old_name}
    answer: |
      benchmark | field | position | value
      quiz | name | | Quiz
      quiz | doi | | 10.1234/quiz
      quiz | url | | https://doi.org/10.1234/quiz
      quiz | released | | 2019
      quiz | dataset | | https://example.org/quiz
