"""kafka-python as a command.

produce BOOTSTRAP TOPIC          sends each line of standard input
consume BOOTSTRAP TOPIC GROUP    prints each value and commits it, until SIGTERM
"""

import logging
import signal
import sys
import threading

from kafka import KafkaConsumer, KafkaProducer  # type: ignore[import]


def produce(servers: list[str], topic: str) -> None:
    producer = KafkaProducer(bootstrap_servers=servers, acks="all", retries=100)
    lines = sys.stdin.buffer.read().splitlines()
    for sent in [producer.send(topic, key=line, value=line) for line in lines]:
        sent.get()
    producer.close()


def consume(servers: list[str], topic: str, group: str) -> None:
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda number, frame: stopping.set())
    consumer = KafkaConsumer(
        topic, bootstrap_servers=servers, group_id=group, auto_offset_reset="earliest", enable_auto_commit=False
    )
    while not stopping.is_set():
        polled = consumer.poll(timeout_ms=200)
        for records in polled.values():
            for record in records:
                print(record.value.decode(), flush=True)
        if polled:
            consumer.commit()
    consumer.close()


def main(action: str, bootstrap: str, topic: str, group: str = "") -> None:
    logging.basicConfig(level=logging.WARNING)
    if action == "produce":
        produce(bootstrap.split(","), topic)
    else:
        consume(bootstrap.split(","), topic, group)


if __name__ == "__main__":
    main(*sys.argv[1:])
