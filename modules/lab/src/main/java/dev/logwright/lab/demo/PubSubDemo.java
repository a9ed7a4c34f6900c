package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.pubsub.ConsumerGroup;
import dev.logwright.pubsub.KeyPartitioner;
import dev.logwright.pubsub.LogEntry;
import dev.logwright.pubsub.MemoryLog;
import dev.logwright.pubsub.Message;
import dev.logwright.pubsub.OffsetOutOfRangeException;
import dev.logwright.pubsub.StickyPartitioner;
import dev.logwright.pubsub.Subscriber;
import dev.logwright.pubsub.Topic;
import dev.logwright.pubsub.TopicEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chapter 2: the shop's orders again, now in a log. */
final class PubSubDemo implements ChapterDemo {
    private static final List<String> CUSTOMERS = List.of("alice", "carol", "dave", "erin");
    private static final int PARTITIONS = 3;
    private static final int ORDERS = 12;
    private static final int RECORD_BYTES = 100;
    private static final int RECORDS_PER_SEND = 10;

    @Override
    public void run(DemoContext context) {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 2: publish and subscribe");
        log(narrator);
        keys(narrator);
        keyless(narrator);
        groups(narrator);
        order(narrator);
        limits(narrator);
    }

    private static void log(Narrator narrator) {
        var log = new MemoryLog();
        Stream.of("a", "b", "c", "d", "e").forEach(value -> log.append(new Message(null, value)));
        narrator.heading("A log, and readers that are only positions");
        narrator.say("A MemoryLog holds %d orders. Billing and shipping each have a Subscriber.", log.endOffset());
        var billing = new Subscriber(log);
        var shipping = new Subscriber(log);
        List<List<?>> rows = new ArrayList<>();
        rows.add(poll("billing polls for 5", billing, 5));
        rows.add(poll("shipping polls for 2", shipping, 2));
        billing.seek(3);
        rows.add(poll("billing seeks to 3 and polls", billing, 5));
        narrator.table(List.of("call", "offset:message", "position", "lag"), rows);
        log.deleteBefore(4);
        try {
            narrator.say("After deleteBefore(4), shipping reads %s.", shipping.poll(5));
        } catch (OffsetOutOfRangeException e) {
            narrator.say("The log waits for nobody. After deleteBefore(4), shipping is told: %s.", e.getMessage());
        }
    }

    private static void keys(Narrator narrator) {
        narrator.heading("Keys choose partitions");
        narrator.say(
                "%d orders go to a topic of %d partitions. The KeyPartitioner hashes the customer's name.",
                ORDERS, PARTITIONS);
        Topic topic = ordersIn(PARTITIONS, PubSubDemo::customerOf);
        narrator.table(
                List.of("partition", "orders"),
                IntStream.range(0, PARTITIONS)
                        .mapToObj(partition -> List.of(
                                partition,
                                topic.partition(partition).read(0, ORDERS).stream()
                                        .map(entry -> entry.message().key() + "#"
                                                + entry.message().value())
                                        .collect(Collectors.joining(" "))))
                        .toList());
        int keys = 10_000;
        long moved = IntStream.range(0, keys)
                .mapToObj(i -> ("customer-" + i).getBytes(UTF_8))
                .filter(key ->
                        KeyPartitioner.partition(key, PARTITIONS) != KeyPartitioner.partition(key, PARTITIONS + 1))
                .count();
        narrator.say("Adding one partition would send %,d of %,d customers to a different one.", moved, keys);
    }

    private static void keyless(Narrator narrator) {
        int sends = 600;
        int partitions = 6;
        narrator.heading("No key: stick, then move");
        narrator.say(
                "%,d records of %d bytes go to %d partitions through a StickyPartitioner. After every %d records the producer sends what it has, as one batch for each partition.",
                sends * RECORDS_PER_SEND, RECORD_BYTES, partitions, RECORDS_PER_SEND);
        List<List<?>> rows = new ArrayList<>();
        for (int batchBytes : List.of(0, RECORDS_PER_SEND * RECORD_BYTES)) {
            var partitioner = new StickyPartitioner(new Random(1), batchBytes);
            int[] records = new int[partitions];
            long batches = 0;
            for (int send = 0; send < sends; send++) {
                int[] chosen = IntStream.generate(
                                () -> partitioner.partition(RECORD_BYTES, partitions, partition -> true))
                        .limit(RECORDS_PER_SEND)
                        .toArray();
                IntStream.of(chosen).forEach(partition -> records[partition]++);
                batches += IntStream.of(chosen).distinct().count();
            }
            rows.add(List.of(
                    batchBytes == 0 ? "every record" : batchBytes + " bytes",
                    batches,
                    IntStream.of(records).boxed().toList()));
        }
        narrator.table(List.of("moves after", "batches", "records in each partition"), rows);
    }

    private static void groups(Narrator narrator) {
        narrator.heading("Groups: a queue within, a broadcast between");
        narrator.say("Two ConsumerGroups read the %d orders in %d partitions.", ORDERS, PARTITIONS);
        Topic topic = ordersIn(PARTITIONS, PubSubDemo::customerOf);
        List<List<?>> rows = new ArrayList<>(share(topic, "billing", 2));
        rows.addAll(share(topic, "shipping", PARTITIONS + 1));
        narrator.table(List.of("member", "partitions", "orders"), rows);
        narrator.say("A partition has one owner in each group, so a member beyond the partition count is idle.");
    }

    private static void order(Narrator narrator) {
        narrator.heading("A partition is ordered; a topic is not");
        narrator.say("The orders are published as 1 to %d, and one consumer reads them all.", ORDERS);
        narrator.table(
                List.of("partitions", "key", "read as"),
                List.of(
                        List.of(PARTITIONS, "the customer", readAll(ordersIn(PARTITIONS, PubSubDemo::customerOf))),
                        List.of(1, "the customer", readAll(ordersIn(1, PubSubDemo::customerOf))),
                        List.of(PARTITIONS, "always \"shop\"", readAll(ordersIn(PARTITIONS, order -> "shop")))));
        narrator.say("Both ways to a total order put everything in one partition, where one member does all the work.");
    }

    private static void limits(Narrator narrator) {
        narrator.heading("What this cannot do yet");
        narrator.say(
                "Survive. Every one of these logs is in this process's memory, so none can outgrow it, and all are gone when this demo ends. Chapter 3 puts the log on disk.");
    }

    private static List<?> poll(String call, Subscriber subscriber, int maxMessages) {
        List<LogEntry> entries = subscriber.poll(maxMessages);
        String read = entries.stream()
                .map(entry -> entry.offset() + ":" + entry.message().value())
                .collect(Collectors.joining(" "));
        return List.of(call, read, subscriber.position(), subscriber.lag());
    }

    private static List<List<?>> share(Topic topic, String name, int size) {
        var group = new ConsumerGroup(topic);
        List<String> members =
                IntStream.rangeClosed(1, size).mapToObj(i -> name + "-" + i).toList();
        members.forEach(group::join);
        return members.stream()
                .<List<?>>map(member -> List.of(member, group.partitionsOf(member), values(group.poll(member, ORDERS))))
                .toList();
    }

    private static String readAll(Topic topic) {
        var group = new ConsumerGroup(topic);
        group.join("reader");
        return values(group.poll("reader", ORDERS));
    }

    private static String values(List<TopicEntry> entries) {
        return entries.isEmpty()
                ? "none"
                : entries.stream().map(entry -> entry.message().value()).collect(Collectors.joining(" "));
    }

    private static Topic ordersIn(int partitions, IntFunction<String> keyOf) {
        var topic = new Topic(partitions, new StickyPartitioner(new Random(1), 0));
        IntStream.rangeClosed(1, ORDERS)
                .forEach(order -> topic.publish(new Message(keyOf.apply(order), String.valueOf(order))));
        return topic;
    }

    private static String customerOf(int order) {
        return CUSTOMERS.get((order - 1) % CUSTOMERS.size());
    }
}
