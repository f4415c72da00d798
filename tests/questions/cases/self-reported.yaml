records:
  - id: home
    publisher: {org: Example Lab}
    disposition:
      verified_results:
        - {model_id: Model A, score: 81, unit: "%"}
        - {model_id: Model A, score: 85, unit: "%", configuration: tools}
        - {model_id: Unplaced Model, score: 70, unit: "%"}
    models_covered:
      - {model_id: example-lab/a, model_id_as_evaluated: Model A, provider: example-lab,
         provider_display: Example Lab, score: 81, unit: "%", attribution: verified}
      - {model_id: other-lab/c, provider: other-lab, provider_display: Other Lab, score: 60}
  - id: hosted
    publisher: {org: "Other Lab (dataset); Example Lab (current host)"}
    models_covered:
      - {model_id: example-lab/b, provider: example-lab, provider_display: Example Lab, score: 0,
         attribution: unverified-legacy}
  - id: branch
    publisher: {org: Google Research}
    models_covered: [{model_id: google/g, provider: google, provider_display: Google, score: 5}]
  - id: away
    publisher: {org: Other Lab}
    models_covered: [{model_id: example-lab/a, provider: example-lab, provider_display: Example Lab, score: 9}]
left_out: [away]
asks:
  - answer: |
      benchmark | model | score | unit | verified | provider | role
      branch | google/g | 5 | | | Google | creator
      home | Model A | 81 | percent | true | Example Lab | creator
      home | Model A | 85 | percent | true | Example Lab | creator
      hosted | example-lab/b | 0 | | false | Example Lab | host
  - parameters: {benchmark: hosted}
    answer: |
      benchmark | model | score | unit | verified | provider | role
      hosted | example-lab/b | 0 | | false | Example Lab | host
