records:
  quiz_pro:
    reason: The data moved.
    location: https://huggingface.co/datasets/example-lab/quiz-pro
organizations:
  - {name: Example Lab, aliases: [ExLab], parent: Example University}
renames:
  old-owner/quiz: example-lab/quiz
