package dev.logwright.lab.demo;

import static dev.logwright.lab.demo.Caller.batch;
import static dev.logwright.lab.demo.Caller.bytesIn;

import dev.logwright.clients.Admin;
import dev.logwright.clients.NewTopic;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** The part of chapter 5's demo in which the broker is well: one scene for each exercise. */
final class BrokerScenes {
    static final String ORDERS = "orders";

    private static final String AUDIT = "audit";
    private static final String PHOTOS = "photos";
    private static final String NEWS = "news";
    private static final int MAX_PHOTO_BYTES = 2_000;
    private static final int FETCH_BYTES = 500;
    private static final int WAIT_MILLIS = 1_000;
    private static final int PAUSE_MILLIS = 300;

    private final Narrator narrator;
    private final Caller first;
    private final Caller second;

    BrokerScenes(Narrator narrator, RealRuntime runtime, Address broker) {
        this.narrator = narrator;
        this.first = new Caller(runtime, broker);
        this.second = new Caller(runtime, broker);
        try (var admin = new Admin(Map.of("bootstrap.servers", broker.toString(), "default.api.timeout.ms", 10_000))) {
            admin.createTopic(new NewTopic(ORDERS, 2, 1));
            admin.createTopic(new NewTopic(AUDIT, 1, 1).withConfigs(Map.of("flush.messages", "1")));
            admin.createTopic(
                    new NewTopic(PHOTOS, 2, 1).withConfigs(Map.of("max.message.bytes", "" + MAX_PHOTO_BYTES)));
            admin.createTopic(new NewTopic(NEWS, 1, 1));
        }
    }

    void metadata() {
        narrator.heading("Finding the leader");
        Metadata.Response map = first.metadata(ORDERS, "odrers", "no spaces").join();
        Metadata.Broker broker = map.brokers().get(0);
        narrator.say(
                "A client asks about three topics. MetadataAnswer says that broker %d is at %s:%d, and:",
                broker.nodeId(), broker.host(), broker.port());
        List<List<?>> rows = new ArrayList<>();
        for (Metadata.TopicResponse topic : map.topics()) {
            var leaders = topic.partitions().stream()
                    .map(partition -> partition.index() + " on broker " + partition.leaderId())
                    .toList();
            rows.add(List.of(topic.name(), topic.error().name(), String.join(", ", leaders)));
        }
        narrator.table(List.of("topic", "error", "partitions"), rows);
    }

    void pipelining() {
        narrator.heading("Replies in order");
        narrator.say("Four writes go down one connection, and none waits for a reply. The topic audit syncs every"
                + " write to disk, so those behind it can finish first. The ReplyQueue holds their replies back.");
        Queue<Integer> arrivals = new ConcurrentLinkedQueue<>();
        var slow = first.produce(AUDIT, 0, batch("a")).whenComplete((reply, failure) -> arrivals.add(1));
        var quick = first.produce(ORDERS, 0, batch("b")).whenComplete((reply, failure) -> arrivals.add(2));
        first.produceWithoutReply(ORDERS, 0, batch("c"));
        var last = first.produce(ORDERS, 0, batch("d")).whenComplete((reply, failure) -> arrivals.add(4));
        narrator.table(
                List.of("request", "topic", "acks", "reply"),
                List.of(
                        List.of(1, AUDIT, 1, outcome(slow)),
                        List.of(2, ORDERS, 1, outcome(quick)),
                        List.of(3, ORDERS, 0, "none"),
                        List.of(4, ORDERS, 1, outcome(last))));
        narrator.say("The replies came in the order %s.", arrivals);
    }

    void validation() {
        narrator.heading("Batches that are refused");
        narrator.say(
                "The topic photos takes batches of up to %,d bytes. ProduceValidation looks at each.", MAX_PHOTO_BYTES);
        ByteBuffer damaged = batch("photo");
        damaged.put(damaged.limit() - 2, (byte) '?');
        ByteBuffer numbered = batch("photo");
        RecordBatch.of(numbered).stampBaseOffset(7);
        narrator.table(
                List.of("batch", "bytes", "reply"),
                List.of(
                        offer("one byte changed on the way", damaged),
                        offer("chooses its own offset", numbered),
                        offer("too large", batch("x".repeat(MAX_PHOTO_BYTES))),
                        offer("sound", batch("x".repeat(1_000)))));
    }

    /** Follows {@link #validation}, whose one sound batch is the large one here. */
    void limits() {
        narrator.heading("A batch over the limit");
        for (int i = 0; i < 3; i++) {
            first.produce(PHOTOS, 1, batch("x".repeat(130))).join();
        }
        narrator.say(
                "Partition 0 of photos now has that one large batch, and partition 1 is given three small ones."
                        + " A consumer asks for at most %d bytes at a time, and FetchLimits shares them out.",
                FETCH_BYTES);
        long[] offsets = {0, 0};
        List<List<?>> rows = new ArrayList<>();
        for (int fetch = 1; fetch <= 3; fetch++) {
            String from = offsets[0] + " and " + offsets[1];
            var partitions = first.fetch(PHOTOS, 0, FETCH_BYTES, offsets).join();
            rows.add(List.of(fetch, from, bytesIn(partitions.get(0)), bytesIn(partitions.get(1))));
            for (Fetch.PartitionResponse partition : partitions) {
                Caller.batchesIn(partition).forEach(batch -> offsets[partition.index()] = batch.nextOffset());
            }
        }
        narrator.table(List.of("fetch", "from offsets", "bytes of partition 0", "bytes of partition 1"), rows);
    }

    void longPolls() throws InterruptedException {
        narrator.heading("Long polls");
        narrator.say(
                "A consumer fetches from the empty topic news, and will wait %,d ms. Its request goes into the"
                        + " Purgatory. The second time, another connection writes a record after %d ms.",
                WAIT_MILLIS, PAUSE_MILLIS);
        List<?> timedOut = poll("nothing").join();
        CompletableFuture<List<?>> woken = poll("a write after " + PAUSE_MILLIS + " ms");
        Thread.sleep(PAUSE_MILLIS);
        second.produce(NEWS, 0, batch("extra!")).join();
        narrator.table(List.of("meanwhile", "answered after", "batches"), List.of(timedOut, woken.join()));
        narrator.say("No thread waited in the broker. The one that parked the fetch also served the write.");
    }

    private CompletableFuture<List<?>> poll(String meanwhile) {
        long start = System.nanoTime();
        return first.fetch(NEWS, WAIT_MILLIS, FETCH_BYTES, 0)
                .thenApply(partitions -> List.of(
                        meanwhile,
                        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms",
                        Caller.batchesIn(partitions.get(0)).size()));
    }

    private List<?> offer(String what, ByteBuffer batch) {
        return List.of(what, batch.remaining(), outcome(first.produce(PHOTOS, 0, batch)));
    }

    private static String outcome(CompletableFuture<Produce.PartitionResponse> request) {
        Produce.PartitionResponse reply = request.join();
        return reply.error() == ErrorCode.NONE
                ? "offset " + reply.baseOffset()
                : reply.error().name();
    }
}
