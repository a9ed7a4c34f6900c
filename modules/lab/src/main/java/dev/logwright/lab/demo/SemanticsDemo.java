package dev.logwright.lab.demo;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.semantics.pipeline.DeliveryLoops;
import dev.logwright.semantics.pipeline.ExactlyOnce;
import dev.logwright.semantics.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Chapter 10: the same faults under each of the three guarantees, for a producer and then for a whole pipeline. */
final class SemanticsDemo implements ChapterDemo {
    private static final int PAYMENTS = 100;
    private static final int FAULTS = 4;
    private static final long SEED = 10;

    @Override
    public void run(DemoContext context) {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 10: delivery semantics");
        narrator.heading("The producer's side");
        narrator.say(
                "A producer sends %d payments to three simulated brokers. Its connection breaks %d times, by turns"
                        + " before a request arrives and before an answer does.",
                PAYMENTS, FAULTS);
        narrator.table(
                List.of("the producer", "records", "lost", "repeated"),
                List.of(
                        produce("gives up", "retries=0"),
                        produce("sends again", "enable.idempotence=false"),
                        produce("is idempotent", "")));
        narrator.heading("The consumer's side");
        narrator.say("An application credits each payment to a balance, ten to a poll. It is killed %d times.", FAULTS);
        narrator.table(
                List.of("the loop", "records", "lost", "repeated"),
                List.of(
                        process("at most once", DeliveryLoops::atMostOnce, false),
                        process("at least once", DeliveryLoops::atLeastOnce, false),
                        process("exactly once", ExactlyOnce::round, true)));
        narrator.heading("What a transaction cannot do");
        narrator.say(
                "Undo anything outside the log. The last loop did its work again after each crash, so an e-mail for"
                        + " each payment would have been repeated.");
    }

    private static List<?> produce(String name, String settings) {
        var stage = new ClientStage("");
        ProducerCore producer = stage.producer(settings);
        for (int i = 0; i < PAYMENTS; i++) {
            var sent = stage.send(producer, "payment " + i);
            if (i % (PAYMENTS / FAULTS) == 1) {
                boolean request = i % 2 == 0;
                var network = stage.cluster.world().network();
                Hold hold = network.hold(packet -> (request ? packet.from() : packet.to()).equals("client1"));
                stage.cluster.await("a packet", () -> !hold.caught().isEmpty());
                network.breakConnections((from, to) -> from.equals("client1") || to.equals("client1"));
                hold.drop();
            }
            stage.cluster.await(sent.handle((receipt, failure) -> true));
        }
        return count(name, stage, stage.orders);
    }

    private static List<?> process(
            String name, BiConsumer<Pipeline, UnaryOperator<String>> round, boolean transactional) {
        var stage = new ClientStage("transaction.state.log.num.partitions=1");
        TopicPartition balances = stage.cluster.createPartition("balances", 1, 2);
        ProducerCore shop = stage.producer("");
        IntStream.range(0, PAYMENTS)
                .mapToObj(i -> stage.send(shop, "payment " + i))
                .toList()
                .forEach(stage.cluster::await);
        var random = new Random(SEED);
        for (int life = 0; life <= FAULTS; life++) {
            int sends = life < FAULTS ? 1 + random.nextInt(20) : Integer.MAX_VALUE;
            var pipeline = new CrashingPipeline(stage, "bank" + life, transactional, sends);
            try {
                for (int i = 0; i < PAYMENTS && pipeline.position() < PAYMENTS; i++) {
                    round.accept(pipeline, payment -> "credit " + payment);
                }
            } catch (CrashingPipeline.Crash e) {
                // The next life starts from the committed offsets.
            }
        }
        return count(name, stage, balances);
    }

    private static List<?> count(String name, ClientStage stage, TopicPartition partition) {
        ConsumerCore reader = stage.consumer("auto.offset.reset=earliest isolation.level=read_committed");
        reader.assign(List.of(partition));
        var values = new ArrayList<String>();
        for (List<String> polled = stage.poll(reader); !polled.isEmpty(); polled = stage.poll(reader)) {
            polled.forEach(line -> values.add(line.substring(line.indexOf(' '))));
        }
        int distinct = new TreeSet<>(values).size();
        return List.of(name, values.size(), PAYMENTS - distinct, values.size() - distinct);
    }
}
