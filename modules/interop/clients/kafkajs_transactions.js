// KafkaJS's transactions, one step for each line of standard input. NativeTransactionsTest lists the steps.
//
// Its arguments are BOOTSTRAP and TOPIC. The topic's name is also the transactional id and the group.
"use strict";

const { createInterface } = require("node:readline");
const { Kafka, Partitioners, logLevel } = require("kafkajs");

const PARTITIONS = [0, 1, 2];
const [bootstrap, topic] = process.argv.slice(2);
const kafka = new Kafka({
  brokers: bootstrap.split(","),
  logLevel: logLevel.WARN,
  // Its log would go to standard output, among the answers.
  logCreator: () => (entry) => console.error(JSON.stringify(entry.log)),
});

/** @type {Record<string, import("kafkajs").Producer>} */
const producers = {};
/** @type {Record<string, import("kafkajs").Transaction>} */
const transactions = {};

/** @type {Record<string, (...words: string[]) => Promise<string | void>>} */
const steps = {
  async begin(name) {
    if (!(name in producers)) {
      producers[name] = kafka.producer({
        transactionalId: topic,
        idempotent: true,
        maxInFlightRequests: 1,
        createPartitioner: Partitioners.DefaultPartitioner,
      });
      await producers[name].connect();
    }
    transactions[name] = await producers[name].transaction();
  },

  async send(name, value) {
    await transactions[name].send({ topic, messages: PARTITIONS.map((partition) => ({ partition, value })) });
  },

  offset: (name, offset) =>
    transactions[name].sendOffsets({
      consumerGroupId: topic,
      topics: [{ topic, partitions: [{ partition: 0, offset }] }],
    }),

  commit: (name) => transactions[name].commit(),

  abort: (name) => transactions[name].abort(),

  async read(isolation, last) {
    const readUncommitted = isolation === "read_uncommitted";
    const consumer = kafka.consumer({ groupId: `${topic}-${isolation}`, readUncommitted, maxWaitTimeInMs: 100 });
    await consumer.connect();
    await consumer.subscribe({ topics: [topic], fromBeginning: true });
    /** @type {string[]} */
    const values = [];
    await new Promise((resolve, reject) => {
      /** @type {import("kafkajs").EachMessageHandler} */
      const eachMessage = async ({ message }) => {
        values.push(String(message.value));
        if (values.filter((value) => value === last).length === PARTITIONS.length) {
          resolve(undefined);
        }
      };
      consumer.run({ autoCommit: false, eachMessage }).catch(reject);
    });
    await consumer.disconnect();
    return values.sort().join(" ");
  },
};

/** @returns {Promise<void>} */
async function main() {
  for await (const line of createInterface({ input: process.stdin })) {
    const [step, ...words] = line.split(" ");
    console.log((await steps[step](...words).catch((failure) => failure.type ?? String(failure))) ?? "ok");
  }
  process.exit();
}

void main();
