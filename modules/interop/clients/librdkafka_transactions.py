"""librdkafka's transactions, one step for each line of standard input. NativeTransactionsTest lists the steps.

Its arguments are BOOTSTRAP and TOPIC. The topic's name is also the transactional id and the group.
"""

import sys
from typing import Any

from confluent_kafka import (  # type: ignore[import]
    OFFSET_BEGINNING,
    Consumer,
    KafkaException,
    Producer,
    TopicPartition,
)

PARTITIONS = 3
PATIENCE_SECONDS = 60


class Steps:
    def __init__(self, bootstrap: str, topic: str) -> None:
        self.servers = {"bootstrap.servers": bootstrap}
        self.topic = topic
        self.producers: dict[str, Any] = {}

    def begin(self, name: str) -> None:
        if name not in self.producers:
            self.producers[name] = Producer({**self.servers, "transactional.id": self.topic})
            self.producers[name].init_transactions(PATIENCE_SECONDS)
            self.producers[name].list_topics(self.topic, PATIENCE_SECONDS)  # Or it may wait a second to ask.
        self.producers[name].begin_transaction()

    def send(self, name: str, value: str) -> None:
        for partition in range(PARTITIONS):
            self.producers[name].produce(self.topic, value, partition=partition)
        self.producers[name].flush(PATIENCE_SECONDS)

    def offset(self, name: str, offset: str) -> None:
        consumer = self.consumer("read_committed")
        self.producers[name].send_offsets_to_transaction(
            [TopicPartition(self.topic, 0, int(offset))], consumer.consumer_group_metadata(), PATIENCE_SECONDS
        )
        consumer.close()

    def commit(self, name: str) -> None:
        self.producers[name].commit_transaction(PATIENCE_SECONDS)

    def abort(self, name: str) -> None:
        self.producers[name].abort_transaction(PATIENCE_SECONDS)

    def read(self, isolation: str, last: str) -> str:
        consumer = self.consumer(isolation)
        consumer.assign([TopicPartition(self.topic, index, OFFSET_BEGINNING) for index in range(PARTITIONS)])
        values: list[str] = []
        while values.count(last) < PARTITIONS:
            message = consumer.poll()
            if message.error():
                raise KafkaException(message.error())
            values.append(message.value().decode())
        consumer.close()
        return " ".join(sorted(values))

    def consumer(self, isolation: str) -> Any:
        return Consumer(
            {**self.servers, "group.id": self.topic, "enable.auto.commit": False, "isolation.level": isolation}
        )


def main(bootstrap: str, topic: str) -> None:
    steps = Steps(bootstrap, topic)
    for line in sys.stdin:
        step, *arguments = line.split()
        try:
            print(getattr(steps, step)(*arguments) or "ok", flush=True)
        except KafkaException as failure:
            print(failure.args[0].name(), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
