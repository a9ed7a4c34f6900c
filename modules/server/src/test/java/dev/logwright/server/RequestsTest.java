package dev.logwright.server;

import static dev.logwright.server.Requests.fetch;
import static dev.logwright.server.Requests.only;
import static dev.logwright.server.Requests.produce;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterConfigs;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.DescribeConfigs;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The corners of the protocol that stock clients rely on, but seldom reach on demand. */
class RequestsTest {
    private final SimulatedBroker broker = new SimulatedBroker(Seed.value(), Map.of());

    @BeforeEach
    void createTopic() {
        assertThat(broker.create("orders", 1, "flush.messages=1")).isEqualTo(NONE);
    }

    @Test
    void theBrokerOffersWhatItServes() {
        assertThat(broker.call(ApiVersions.API, new ApiVersions.Request()).offers())
                .extracting(offer -> (int) offer.apiKey())
                .containsExactly(
                        0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 32, 33,
                        35, 37, 42, 43, 44, 45, 46, 47);
    }

    @Test
    void pipelinedWritesKeepTheirOrderAndALaterRequestSeesThemAll() {
        var writes = IntStream.range(0, 100)
                .mapToObj(i -> broker.client.send(Produce.API, produce("orders", i % 2 == 0 ? 1 : -1, "v" + i)))
                .toList();
        var latest = new ListOffsets.PartitionRequest(0, -1, ListOffsets.LATEST);
        var end = broker.call(
                ListOffsets.API,
                new ListOffsets.Request(
                        -1, (byte) 0, List.of(new ListOffsets.TopicRequest("orders", List.of(latest)))));

        assertThat(end.topics().get(0).partitions().get(0).offset()).isEqualTo(100);
        assertThat(writes.stream().map(write -> (int) only(write.join()).baseOffset()))
                .containsExactlyElementsOf(IntStream.range(0, 100).boxed().toList());
    }

    @Test
    void writesWithoutAcksAreKeptThoughTheirSenderLeavesAtOnce() {
        var sender = new RawClient(broker);
        for (int i = 0; i < 100; i++) {
            sender.write(Produce.API.requestFrame(7, i, "hasty", produce("orders", 0, "v" + i)));
        }
        sender.connection.close();
        broker.loop.advance(5000);

        assertThat(broker.readAll("orders")).hasSize(100);
    }

    @Test
    void aWriteWithoutAcksGetsNoReplyAndIfItFailsLosesItsConnection() {
        var sender = new RawClient(broker);
        sender.write(Produce.API.requestFrame(7, 1, "quiet", produce("orders", 0, "fine")));
        broker.loop.advance(1000);
        assertThat(sender.closed).isFalse();

        sender.write(Produce.API.requestFrame(7, 2, "quiet", produce("missing", 0, "lost")));
        broker.loop.advance(1000);
        assertThat(sender.closed).isTrue();
        assertThat(sender.received).isZero();
    }

    @Test
    void acksHasThreeValues() {
        assertThat(only(broker.call(Produce.API, produce("orders", 2, "x"))).error())
                .isEqualTo(ErrorCode.INVALID_REQUIRED_ACKS);
    }

    @Test
    void aFetchErrorIsAnsweredAtOnceWithEmptyRecordsAndNotNull() {
        long before = broker.loop.monotonicMillis();
        var pastTheEnd = only(broker.call(Fetch.API, fetch("orders", 1, 60_000)));
        var fromTheFuture =
                only(broker.call(Fetch.API, fetch("orders", new Fetch.PartitionRequest(0, 5, 0, -1, 1000), 60_000)));

        assertThat(pastTheEnd.error()).isEqualTo(ErrorCode.OFFSET_OUT_OF_RANGE);
        assertThat(pastTheEnd.records().size()).isZero();
        assertThat(fromTheFuture.error()).isEqualTo(ErrorCode.UNKNOWN_LEADER_EPOCH);
        assertThat(broker.loop.monotonicMillis() - before).isLessThan(1000);
    }

    @Test
    void deletingATopicWakesItsWaitingConsumers() {
        var waiting = broker.connect().send(Fetch.API, fetch("orders", 0, 60_000));
        broker.loop.advance(1000);
        assertThat(waiting).isNotDone();

        broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of("orders"), 1000));
        broker.loop.advance(1000);
        assertThat(only(waiting.getNow(null)).error().needsFreshMetadata()).isTrue();
    }

    @Test
    void aTopicIsMadeByItsFirstUseOnlyIfClientAndBrokerBothAllowIt() {
        assertThat(metadata("first", false)).isEqualTo(UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(metadata("first", true)).isEqualTo(NONE);
        assertThat(metadata("not/legal", true)).isEqualTo(ErrorCode.INVALID_TOPIC_EXCEPTION);

        restartWith("auto.create.topics.enable", "false");
        assertThat(metadata("second", true)).isEqualTo(UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void deletionCanBeSwitchedOff() {
        restartWith("delete.topic.enable", "false");
        var response = broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of("orders"), 1000));

        assertThat(response.topics().get(0).error()).isEqualTo(ErrorCode.TOPIC_DELETION_DISABLED);
        assertThat(broker.topics()).hasSize(1);
    }

    @Test
    void theOlderAlterConfigsResetsWhatItDoesNotNameAndTakesEffectAtOnce() {
        var only = List.of(
                new AlterConfigs.Config("max.message.bytes", " 100 "),
                new AlterConfigs.Config("cleanup.policy", "delete,\n delete"));
        var resource = new AlterConfigs.ResourceRequest(DescribeConfigs.RESOURCE_TOPIC, "orders", only);
        broker.call(AlterConfigs.API, new AlterConfigs.Request(List.of(resource), false));
        assertThat(broker.produce("orders", "x".repeat(100))).isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);

        restartWith("num.partitions", "2");
        var asked = new DescribeConfigs.ResourceRequest(DescribeConfigs.RESOURCE_TOPIC, "orders", null);
        var described = broker.call(DescribeConfigs.API, new DescribeConfigs.Request(List.of(asked, asked), false));
        assertThat(described.resources()).hasSize(1);
        assertThat(described.resources().get(0).configs())
                .filteredOn(config -> config.source() == DescribeConfigs.SOURCE_TOPIC)
                .extracting(config -> config.name() + "=" + config.value())
                .containsExactly("cleanup.policy=delete,delete", "max.message.bytes=100");
    }

    @Test
    void theFirstCheckOfRetentionComesWithinHalfAMinuteOfStarting() {
        broker.create("brief", 1, "retention.ms=1");
        broker.produce("brief", "gone soon");
        broker.loop.advance(31_000);

        assertThat(only(broker.call(Fetch.API, fetch("brief", 0, 0))).error()).isEqualTo(ErrorCode.OFFSET_OUT_OF_RANGE);
    }

    private ErrorCode metadata(String topic, boolean mayCreate) {
        var request = new Metadata.Request(List.of(new Metadata.TopicRequest(topic)), mayCreate, false, false);
        return broker.call(Metadata.API, request).topics().get(0).error();
    }

    private void restartWith(String setting, String value) {
        broker.stop();
        broker.settings.put(setting, value);
        broker.start();
    }
}
