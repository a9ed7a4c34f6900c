// KafkaJS as a command.
//
//   produce BOOTSTRAP TOPIC          sends each line of standard input
//   consume BOOTSTRAP TOPIC GROUP    prints each value and commits it, until SIGTERM
"use strict";

const { readFileSync } = require("node:fs");
const { Kafka, Partitioners, logLevel } = require("kafkajs");

/**
 * @param {Kafka} kafka
 * @param {string} topic
 * @returns {Promise<void>}
 */
async function produce(kafka, topic) {
  const lines = readFileSync(0, "utf8").split("\n").filter((line) => line !== "");
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  await producer.send({ topic, acks: -1, messages: lines.map((line) => ({ key: line, value: line })) });
  await producer.disconnect();
}

/**
 * @param {Kafka} kafka
 * @param {string} topic
 * @param {string} groupId
 * @returns {Promise<void>}
 */
async function consume(kafka, topic, groupId) {
  const consumer = kafka.consumer({ groupId, sessionTimeout: 10000, heartbeatInterval: 1000, maxWaitTimeInMs: 500 });
  process.on("SIGTERM", () => consumer.disconnect().finally(() => process.exit()));
  await consumer.connect();
  await consumer.subscribe({ topics: [topic], fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message }) => console.log(String(message.value)) });
}

const [action, bootstrap, topic, group] = process.argv.slice(2);
const kafka = new Kafka({
  brokers: bootstrap.split(","),
  logLevel: logLevel.WARN,
  // Its log would go to standard output, among the values.
  logCreator: () => (entry) => console.error(JSON.stringify(entry.log)),
});
void (action === "produce" ? produce(kafka, topic) : consume(kafka, topic, group));
