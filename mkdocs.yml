# Build with: mvn -Pdocs -DskipTests package
site_name: Logwright
site_description: Learn how Apache Kafka works by building it.
copyright: Apache 2.0. Apache Kafka is a trademark of the Apache Software Foundation, which has no part in this project.
strict: true
# Pages are files, and fonts and scripts are our own, so that the site opens from a folder with no network.
use_directory_urls: false
exclude_docs: |
  /hooks/
  tsconfig.json
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
not_in_nav: |
  /exercises/
  /labs/*/
  /teaching/labs/

theme:
  name: material
  font: false
  icon:
    logo: material/view-sequential
  features: [navigation.tabs, navigation.footer, navigation.indexes, content.code.copy, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: blue grey
      accent: deep orange
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: blue grey
      accent: deep orange
extra:
  generator: false
extra_css: [assets/site.css]

hooks:
  - docs/hooks/sheets.py
  - docs/hooks/quiz.py
  - docs/hooks/offline.py
markdown_extensions:
  - md_in_html
  - tables
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - {name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format ""}

nav:
  - Home: README.md
  - Book:
      - book/README.md
      - book/00-messaging.md
      - book/primer.md
      - book/01-queue.md
      - book/02-pubsub.md
      - book/03-storage.md
      - book/04-wire.md
      - book/05-broker.md
      - book/06-coordination.md
      - book/07-replication.md
      - book/08-groups.md
      - book/09-clients.md
      - book/10-semantics.md
      - book/11-kraft.md
      - book/lost-write.md
      - book/tour.md
      - book/history.md
      - book/glossary.md
  - Labs: labs/README.md
  - Manual:
      - manual/getting-started.md
      - manual/lab.md
      - manual/dashboard.md
      - manual/guided-labs.md
      - manual/simulator.md
      - manual/quiz.md
      - manual/running-a-broker.md
      - manual/running-a-cluster.md
      - manual/tools.md
      - manual/mirroring.md
      - manual/clients.md
      - manual/admin.md
      - manual/avro.md
      - manual/ecosystem.md
      - manual/testing-your-application.md
      - manual/releases.md
      - manual/architecture.md
      - manual/adding-an-exercise.md
  - Teaching:
      - teaching/README.md
      - teaching/14-weeks.md
      - teaching/two-days.md
      - Lectures:
          - teaching/lectures/01-queue.md
          - teaching/lectures/02-pubsub.md
          - teaching/lectures/03-storage.md
          - teaching/lectures/04-wire.md
          - teaching/lectures/05-broker.md
          - teaching/lectures/06-coordination.md
          - teaching/lectures/07-replication.md
          - teaching/lectures/08-groups.md
          - teaching/lectures/09-clients.md
          - teaching/lectures/10-semantics.md
      - manual/hand-outs.md
      - manual/grading.md
      - Projects:
          - projects/README.md
          - projects/key-value-store.md
          - projects/auditor.md
          - projects/quotas.md
  - Reference:
      - reference/commands.md
      - reference/settings.md
      - reference/limits.md
      - reference/protocol.md
      - reference/record-format.md
      - reference/data-directory.md
      - reference/zookeeper.md
      - reference/replication.md
      - reference/groups.md
      - reference/idempotence.md
      - reference/transactions.md
      - reference/quiz-format.md
      - reference/performance.md
      - reference/trust.md
