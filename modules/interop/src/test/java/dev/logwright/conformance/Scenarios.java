package dev.logwright.conformance;

import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.api.junit.jupiter.InjectSoftAssertions;
import org.assertj.core.api.junit.jupiter.SoftAssertionsExtension;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What the conformance tests share. They hold Logwright and Apache Kafka to the same answers, and {@link #differs} marks
 * each deliberate exception. A scenario goes on after a wrong answer, so that one run shows every difference. Its topics
 * and groups have new names and are left behind, so use a throw-away cluster.
 */
@ExtendWith(SoftAssertionsExtension.class)
abstract class Scenarios {
    private static Subject subject;

    /** This scenario's own name for a topic, a group and a transactional id. */
    final String name = "conformance-" + UUID.randomUUID();

    final Admin admin = subject.admin;
    private final List<Wire> wires = new ArrayList<>();

    @InjectSoftAssertions
    SoftAssertions softly;

    @BeforeAll
    static void connect() {
        subject = new Subject();
    }

    @AfterAll
    static void disconnect() {
        subject.close();
    }

    @AfterEach
    void closeWires() {
        wires.forEach(Wire::close);
    }

    static <T> T differs(T kafka, T logwright) {
        return subject.isLogwright ? logwright : kafka;
    }

    /** Asks again until the answer is the one wanted, for what a broker may learn a moment after it was acknowledged. */
    static <T> T eventually(Callable<T> question, Predicate<T> wanted) {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .until(question, wanted);
    }

    void expect(String what, short code, Errors wanted) {
        softly.assertThat(Errors.forCode(code)).as(what).isEqualTo(wanted);
    }

    void expect(String what, Future<?> outcome, Errors wanted) throws InterruptedException {
        try {
            outcome.get();
            expect(what, NONE.code(), wanted);
        } catch (ExecutionException e) {
            expect(what, Errors.forException(e.getCause()).code(), wanted);
        }
    }

    /** Makes this scenario's topic, with one partition, and returns once its leader serves it. */
    RawPartition createTopic(Map<String, String> settings) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, 1, (short) 1).configs(settings)))
                .all()
                .get();
        Wire any = anyBroker();
        MetadataResponseData known = eventually(
                () -> metadata(any, name, false),
                answer -> answer.topics().find(name).partitions().stream().anyMatch(each -> each.leaderId() >= 0));
        var leader = known.brokers()
                .find(known.topics().find(name).partitions().get(0).leaderId());
        var partition = new RawPartition(open(leader.host(), leader.port()), name, 0);
        eventually(() -> partition.offsetAt(RawPartition.LATEST).errorCode(), code -> code == NONE.code());
        return partition;
    }

    static MetadataResponseData metadata(Wire broker, String topic, boolean create) {
        var request = new MetadataRequestData()
                .setTopics(List.of(new MetadataRequestTopic().setName(topic)))
                .setAllowAutoTopicCreation(create);
        return broker.call(9, request, MetadataResponseData.class);
    }

    Wire anyBroker() {
        return open(subject.anyBroker.host(), subject.anyBroker.port());
    }

    Wire coordinator(CoordinatorType type) {
        Wire any = anyBroker();
        var request = new FindCoordinatorRequestData().setKey(name).setKeyType(type.id());
        var found = eventually(
                () -> any.call(2, request, FindCoordinatorResponseData.class),
                answer -> answer.errorCode() == NONE.code());
        return open(found.host(), found.port());
    }

    static KafkaProducer<String, String> producer(Map<String, Object> more) {
        var settings = new HashMap<>(more);
        settings.put("bootstrap.servers", subject.bootstrap);
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    KafkaConsumer<String, String> consumer(Map<String, Object> more) {
        var settings = new HashMap<String, Object>(
                Map.of("group.id", name, "enable.auto.commit", false, "auto.offset.reset", "earliest"));
        settings.put("bootstrap.servers", subject.bootstrap);
        settings.put("fetch.max.wait.ms", 20); // Closing a consumer waits for its last fetch.
        settings.putAll(more);
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }

    static List<ConsumerRecord<String, String>> read(KafkaConsumer<String, String> consumer, int count) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        return eventually(
                () -> {
                    consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                    return records;
                },
                all -> all.size() >= count);
    }

    private Wire open(String host, int port) {
        var wire = new Wire(host, port);
        wires.add(wire);
        return wire;
    }
}
