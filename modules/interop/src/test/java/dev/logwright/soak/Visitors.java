package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.lab.cluster.LabStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Clients that come once, each under a new name, and so leave the brokers something to forget: a topic, a producer, a
 * transactional id, a group, and connections that end in the middle of a request.
 */
final class Visitors implements Workload {
    private static final String PREFIX = "visitor-";
    private static final int DROPPED_PER_BROKER = 10;

    /** The size of a request of 1,000 bytes, and the first two of them. */
    private static final byte[] HALF_A_REQUEST = {0, 0, 3, (byte) 0xe8, 0, 18};

    private final Clients clients;
    private final List<LabStatus.Broker> brokers;
    private int visits;
    private int dropped;

    Visitors(Clients clients, List<LabStatus.Broker> brokers) {
        this.clients = clients;
        this.brokers = brokers;
    }

    @Override
    public Duration rest() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void step() throws Exception {
        String name = PREFIX + visits++;
        // With a replica fewer than there are brokers, a topic can be made while one of them is away.
        var topic = new NewTopic(name, Clients.PARTITIONS, (short) (Faults.BROKERS - 1));
        insist(() -> clients.admin().createTopics(List.of(topic)).all(), TopicExistsException.class);
        write(name);
        readAndCommit(name);
        insist(() -> clients.admin().deleteTopics(List.of(name)).all(), UnknownTopicOrPartitionException.class);
        for (LabStatus.Broker broker : brokers) {
            for (int i = 0; i < DROPPED_PER_BROKER; i++) {
                dropConnection(broker.port());
            }
        }
    }

    @Override
    public String verify() {
        Clients.eventually(() -> assertThat(clients.admin().listTopics().names().get())
                .as("topics, after the visitors deleted theirs")
                .noneMatch(name -> name.startsWith(PREFIX)));
        return visits + " topics made, written, read by a new group and deleted; " + dropped + " connections dropped";
    }

    private void write(String name) {
        try (var producer = clients.producer(Map.of("transactional.id", name))) {
            producer.initTransactions();
            producer.beginTransaction();
            var unused = producer.send(new ProducerRecord<>(name, name));
            producer.commitTransaction();
        }
    }

    private void readAndCommit(String name) {
        try (var consumer = clients.consumer(Map.of("group.id", name, "isolation.level", "read_committed"))) {
            consumer.subscribe(List.of(name));
            Clients.eventually(() -> assertThat(consumer.poll(Duration.ofMillis(500)))
                    .map(ConsumerRecord::value)
                    .containsExactly(name));
            consumer.commitSync();
        } catch (RebalanceInProgressException | CommitFailedException overtaken) {
            // A fault has cost the member its place in the group.
        }
    }

    private void dropConnection(int port) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(HALF_A_REQUEST);
            dropped++;
        } catch (SocketException down) {
            // This broker is the victim of the moment.
        }
    }

    /**
     * Repeats a change of topics until it is made. A controller that loses its place answers that the request timed out,
     * whether or not it made the change, and the next one may see too few brokers at first.
     */
    private static void insist(Supplier<Future<Void>> change, Class<?> alreadyMade) {
        await("a change of topics").atMost(Clients.PATIENCE).until(() -> {
            try {
                change.get().get();
                return true;
            } catch (ExecutionException e) {
                Throwable refusal = e.getCause();
                if (refusal instanceof TimeoutException || refusal instanceof InvalidReplicationFactorException) {
                    return false;
                }
                if (alreadyMade.isInstance(refusal)) {
                    return true;
                }
                throw e;
            }
        });
    }
}
