records:
  - id: loose
    paper: {title: A Blog Post, url: "https://example.org/post"}
    dataset: {url: "https://github.com/lab/loose"}
    publisher: {org: Example Lab}
  - {id: bare}
  - id: anchored
    paper: {title: A Preprint, arxiv: "2001.00100"}
    dataset: {url: "https://huggingface.co/datasets/lab/anchored"}
    publisher: {org: Author One, authors: [Author One]}
  - id: deposited
    paper: {title: An Article, url: "https://doi.org/10.1234/article"}
    dataset: {url: "https://doi.org/10.5281/zenodo.1"}
  - {id: old_name, disposition: {status: alias, canonical_id: anchored}}
left_out: [anchored, deposited, old_name]
asks:
  - answer: |
      kind | benchmark | name
      dataset | bare |
      dataset | loose | https://github.com/lab/loose
      paper | loose | A Blog Post
      publisher | loose | Example Lab
  - parameters: {kind: paper}
    answer: |
      kind | benchmark | name
      paper | loose | A Blog Post
