records:
  - {id: by_id, paper: {arxiv: "2009.03300"}}
  - {id: by_file, sources: [{url: "http://arxiv.org/pdf/2009.03300v2.pdf"}]}
  - {id: by_url, paper: {url: "https://arxiv.org/abs/2009.03300v3"}}
  - {id: next_paper, sources: [{url: "https://arxiv.org/abs/2009.03301"}]}
  - id: hosted
    dataset: {url: "https://www.Example.org/data/"}
    repo_url: https://example.org/data/code?tab=readme
    leaderboard_url: https://board.example.org
    publisher: {url: "https://example.org/database"}
    models_covered: [{model_id: lab/a, score: 1, source: "https://example.org/report"}]
  - id: lookalike
    sources: [{url: "https://notexample.org/"}, {url: "https://example.org.test/a.example.org"}]
left_out: [next_paper, hosted, lookalike]
asks:
  - answer: |
      benchmark | field | url
      by_file | source | http://arxiv.org/pdf/2009.03300v2.pdf
      by_id | paper | https://arxiv.org/abs/2009.03300
      by_url | paper | https://arxiv.org/abs/2009.03300v3
  - parameters: {url: example.org}
    answer: |
      benchmark | field | url
      hosted | dataset | https://www.Example.org/data/
      hosted | leaderboard | https://board.example.org
      hosted | publisher | https://example.org/database
      hosted | repository | https://example.org/data/code?tab=readme
      hosted | result | https://example.org/report
  - parameters: {url: "http://www.example.org/data/"}
    answer: |
      benchmark | field | url
      hosted | dataset | https://www.Example.org/data/
      hosted | repository | https://example.org/data/code?tab=readme
