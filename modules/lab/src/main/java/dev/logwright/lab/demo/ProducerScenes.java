package dev.logwright.lab.demo;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.FetchedRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.record.BatchHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a producer does between {@code send} and its answer. */
final class ProducerScenes {
    private static final int RECORDS = 100;
    private static final int GAP_MILLIS = 10;

    private final Narrator narrator;

    ProducerScenes(Narrator narrator) {
        this.narrator = narrator;
    }

    void batching() {
        narrator.heading("Waiting for company");
        narrator.say(
                "A producer sends %d short records, one every %d ms, with three settings of linger.ms.",
                RECORDS, GAP_MILLIS);
        narrator.table(
                List.of("linger.ms", "batches", "bytes in the log", "mean time to an answer"),
                Stream.of(0, 50, 500).map(ProducerScenes::linger).toList());
    }

    void fullBuffer() {
        narrator.heading("A buffer with a bound");
        var stage = new ClientStage("");
        ProducerCore producer = stage.producer("buffer.memory=10000");
        stage.cluster.world().brokers().forEach(SimulatedBroker::kill);
        var accepted = new ArrayList<CompletableFuture<Receipt>>();
        CompletableFuture<Receipt> result = stage.send(producer, "order");
        while (!result.isDone()) {
            accepted.add(result);
            result = stage.send(producer, "order");
        }
        narrator.say("Every broker is down. The producer accepts %d records, and then:", accepted.size());
        narrator.show(List.of(String.valueOf(
                result.handle((receipt, failure) -> ClientFailure.from(failure).getMessage())
                        .join())));
        stage.cluster.heal();
        stage.cluster.await(producer.flush());
        narrator.say(
                "The brokers come back, and the log gets %d records.",
                stage.cluster.read(stage.orders).size());
    }

    void outcomes() {
        narrator.heading("What the sender is told");
        narrator.say("One record is sent in each of four situations. It needs two replicas.");
        narrator.table(
                List.of("situation", "the sender is told", "copies in the log afterwards"),
                List.of(
                        outcome("all is well", 30_000, cluster -> {}),
                        outcome("the leader is down for 5 s", 30_000, cluster -> {
                            cluster.broker(2).kill();
                            cluster.world().after(5000, cluster.broker(2)::start);
                        }),
                        outcome("the follower died a while ago", 1000, cluster -> {
                            cluster.broker(3).kill();
                            cluster.advance(5000);
                        }),
                        outcome(
                                "the follower has just stalled",
                                1000,
                                cluster -> cluster.broker(3).pause())));
    }

    void duplicate() {
        narrator.heading("What this producer cannot do");
        narrator.say(
                "Tell a lost request from a lost answer. With enable.idempotence=false it sends one payment, and the connection breaks just as"
                        + " the leader acknowledges it.");
        var stage = new ClientStage("");
        ProducerCore producer = stage.producer("enable.idempotence=false");
        stage.cluster.await(stage.send(producer, "open the account"));
        Hold answers =
                stage.cluster.world().network().hold(packet -> packet.to().equals("client1"));
        CompletableFuture<Receipt> payment = stage.send(producer, "pay 100");
        stage.cluster.await("the acknowledgement", () -> !answers.caught().isEmpty());
        stage.cluster.world().network().breakConnections((from, to) -> from.equals("client1") || to.equals("client1"));
        answers.drop();

        long offset = stage.cluster.await(payment).offset();
        var log = new ArrayList<List<?>>();
        stage.cluster.read(stage.orders).forEach((at, record) -> log.add(List.of(at, String.valueOf(record.value()))));
        narrator.table(List.of("offset", "value"), log);
        narrator.say(
                "The sender is told of offset %d, and of no failure. To write the payment once, the broker would"
                        + " have to recognize the second batch as a repeat of the first.",
                offset);
    }

    private static List<?> linger(int millis) {
        var stage = new ClientStage("");
        ProducerCore producer = stage.producer("linger.ms=" + millis);
        var waits = new ArrayList<CompletableFuture<Long>>();
        for (int i = 0; i < RECORDS; i++) {
            long sentAt = stage.cluster.world().now();
            waits.add(stage.send(producer, "order " + i)
                    .thenApply(receipt -> stage.cluster.world().now() - sentAt));
            stage.cluster.advance(GAP_MILLIS);
        }
        long waited = waits.stream().mapToLong(stage.cluster::await).sum();

        ConsumerCore consumer = stage.consumer("auto.offset.reset=earliest");
        stage.cluster.await(consumer.awaitRecords(10_000));
        List<BatchHeader> batches = consumer.peek().values().stream()
                .flatMap(List::stream)
                .map(FetchedRecord::batch)
                .distinct()
                .toList();
        return List.of(
                millis,
                batches.size(),
                batches.stream().mapToInt(BatchHeader::sizeInBytes).sum(),
                waited / RECORDS + " ms");
    }

    private static List<?> outcome(String situation, int timeoutMillis, Consumer<SimulatedCluster> fault) {
        var stage = new ClientStage("");
        ProducerCore producer = stage.producer("delivery.timeout.ms=" + timeoutMillis);
        stage.cluster.await(stage.send(producer, "earlier"));
        fault.accept(stage.cluster);
        String told = stage.cluster.await(stage.send(producer, "order").handle((receipt, failure) -> {
            if (failure == null) {
                return "offset " + receipt.offset();
            }
            return ClientFailure.from(failure).isInDoubt() ? "failed, and in doubt" : "failed, and not written";
        }));
        stage.cluster.heal();
        return List.of(situation, told, stage.cluster.read(stage.orders).size() - 1);
    }
}
