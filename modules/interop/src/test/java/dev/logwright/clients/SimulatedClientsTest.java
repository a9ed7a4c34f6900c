package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.internal.admin.AdminCore;
import dev.logwright.clients.internal.admin.AdminSettings;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.server.Server;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.message.CreateTopics;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The clients' cores and the real broker, all on one simulated loop. */
class SimulatedClientsTest {
    private static final int RECORDS = 200;
    private static final String TOPIC = "orders";
    private static final List<TopicPartition> PARTITIONS = IntStream.range(0, 3)
            .mapToObj(index -> new TopicPartition(TOPIC, index))
            .toList();

    private record Read(TopicPartition partition, long offset, int value, long timestamp) {}

    private record History(List<Receipt> receipts, List<Read> reads) {}

    @Property(tries = 25)
    void acrossRestartsEveryRecordIsReadWhereItWasAcknowledgedAndInOrder(@ForAll long seed) {
        History history = new Run(seed).history();

        for (int value = 0; value < RECORDS; value++) {
            Receipt receipt = history.receipts().get(value);
            assertThat(history.reads())
                    .filteredOn(
                            read -> read.partition().equals(receipt.partition()) && read.offset() == receipt.offset())
                    .map(Read::value)
                    .containsExactly(value);
        }
        for (TopicPartition partition : PARTITIONS) {
            List<Read> reads = history.reads().stream()
                    .filter(read -> read.partition().equals(partition))
                    .toList();
            assertThat(reads.stream().map(Read::offset).toList())
                    .isEqualTo(LongStream.range(0, reads.size()).boxed().toList());
            assertThat(reads.stream().map(Read::value).distinct().toList()).isSorted();
        }
    }

    @Test
    void oneSeedGivesOneHistory() {
        assertThat(new Run(Seed.value()).history()).isEqualTo(new Run(Seed.value()).history());
    }

    private static final class Run {
        private static final Map<String, String> BOOTSTRAP = Map.of("bootstrap.servers", "broker:9092");
        private static final ServerSettings BROKER =
                new ServerSettings(Map.of("listeners", "PLAINTEXT://broker:9092", "log.dirs", "/data"));

        private final SimulatedLoop loop;
        private final Environment environment;
        private final ConsumerCore consumer;
        private final List<Read> reads = new ArrayList<>();

        Run(long seed) {
            loop = new SimulatedLoop(seed);
            environment = new Environment(
                    loop, loop, new SplittableRandom(seed), new SimulatedDisk(seed), new SimulatedNetwork(loop, seed));
            consumer = new ConsumerCore(environment, ConsumerSettings.of(BOOTSTRAP));
        }

        History history() {
            Server server = loop.await(Server.start(environment, BROKER));
            var topic = new CreateTopics.TopicRequest(TOPIC, PARTITIONS.size(), (short) 1, List.of(), List.of());
            loop.await(new AdminCore(environment, AdminSettings.of(BOOTSTRAP))
                    .topics()
                    .create(topic));
            var producer = new ProducerCore(environment, ProducerSettings.of(BOOTSTRAP));
            consumer.assign(PARTITIONS);
            consumer.seekToBeginning(PARTITIONS);

            var results = new ArrayList<CompletableFuture<Receipt>>();
            for (int value = 0; value < RECORDS; value++) {
                byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
                results.add(producer.send(new OutgoingRecord(TOPIC, null, value % 2 == 0 ? bytes : null, bytes)));
                poll(environment.random().nextInt(20));
                if (value % 40 == 39) {
                    loop.await(server.shutdown());
                    poll(environment.random().nextInt(2000));
                    server = loop.await(Server.start(environment, BROKER));
                }
            }
            loop.await(producer.flush());
            Map<TopicPartition, Long> ends = loop.await(consumer.endOffsets(PARTITIONS));
            while (reads.size() < ends.values().stream().mapToLong(end -> end).sum()) {
                assertThat(poll(60_000)).as("records that are still unread").isPositive();
            }
            return new History(results.stream().map(loop::await).toList(), reads);
        }

        private int poll(long timeoutMillis) {
            loop.await(consumer.awaitRecords(timeoutMillis));
            List<Read> more = consumer.take((partition, record) ->
                    new Read(partition, record.offset(), record.value().getInt(), record.timestamp()));
            reads.addAll(more);
            return more.size();
        }
    }
}
