package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.semantics.pipeline.Pipeline;
import dev.logwright.simulator.SimulatedCluster;
import java.util.List;

/** One life of an application that turns payments into entries of balances, on real client cores in the simulator. */
final class CrashingPipeline implements Pipeline {
    /** Unwinds the loop of a process that has been killed. */
    static final class Crash extends RuntimeException {}

    private final SimulatedCluster cluster;
    private final TopicPartition payments;
    private final SimulatedProcess process;
    private final ConsumerCore consumer;
    private final ProducerCore producer;
    private int sendsLeft;

    /** The process dies once it has sent so many results, and they have had time to arrive. */
    CrashingPipeline(ClientStage stage, String host, boolean transactional, int sends) {
        cluster = stage.cluster;
        payments = stage.orders;
        sendsLeft = sends;
        process = cluster.world().newProcess(host);
        Environment environment = cluster.world().environmentOf(process);
        producer = new ProducerCore(
                environment, ProducerSettings.of(stage.settings(transactional ? "transactional.id=bank" : "")));
        consumer = new ConsumerCore(
                environment,
                ConsumerSettings.of(stage.settings(
                        "group.id=bank enable.auto.commit=false auto.offset.reset=earliest max.poll.records=10")));
        if (transactional) {
            cluster.await(producer.transactions().init());
        }
        consumer.assign(List.of(payments));
    }

    long position() {
        return cluster.await(consumer.position(payments));
    }

    @Override
    public List<String> poll() {
        cluster.await(consumer.awaitRecords(10_000));
        return consumer.take((partition, record) -> new String(requireNonNull(record.valueBytes()), UTF_8));
    }

    @Override
    public void send(String result) {
        var unused = producer.send(new OutgoingRecord("balances", 0, null, result.getBytes(UTF_8)));
        if (--sendsLeft == 0) {
            cluster.advance(1000);
            process.kill();
            throw new Crash();
        }
    }

    @Override
    public void flush() {
        cluster.await(producer.flush());
    }

    @Override
    public void commitOffsets() {
        cluster.await(consumer.commit());
    }

    @Override
    public void beginTransaction() {
        cluster.await(producer.transactions().begin());
    }

    @Override
    public void sendOffsetsToTransaction() {
        cluster.await(producer.transactions()
                .sendOffsets(consumer.positions(), consumer.group().member()));
    }

    @Override
    public boolean commitTransaction() {
        return cluster.await(producer.transactions().commit().handle((done, failure) -> failure == null));
    }

    @Override
    public void abortTransaction() {
        cluster.await(producer.transactions().abort());
    }

    @Override
    public void rewind() {
        Committed at = cluster.await(consumer.committed(List.of(payments))).get(payments);
        consumer.seek(payments, at == null ? 0 : at.offset());
    }
}
