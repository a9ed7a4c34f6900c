package dev.logwright.conformance;

import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.APPEND;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.DELETE;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.SET;
import static org.apache.kafka.clients.admin.AlterConfigOp.OpType.SUBTRACT;
import static org.apache.kafka.common.protocol.Errors.INVALID_CONFIG;
import static org.apache.kafka.common.protocol.Errors.INVALID_REQUEST;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterConfigsRequestData.AlterConfigsResource;
import org.apache.kafka.common.message.AlterConfigsRequestData.AlterableConfig;
import org.apache.kafka.common.message.AlterConfigsResponseData;
import org.junit.jupiter.api.Test;

class ConfigsConformanceTest extends Scenarios {
    private final ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);

    @Test
    void aSettingIsSetAddedToAndDeleted() throws Exception {
        createTopic(Map.of("retention.ms", "5000"));
        softly.assertThat(awaitValue("retention.ms", "5000").source()).isEqualTo(ConfigSource.DYNAMIC_TOPIC_CONFIG);
        expect("deleting", alter(DELETE, "retention.ms", null), NONE);
        softly.assertThat(awaitValue("retention.ms", "604800000").source()).isEqualTo(ConfigSource.DEFAULT_CONFIG);
        expect("appending", alter(APPEND, "cleanup.policy", "compact"), NONE);
        awaitValue("cleanup.policy", "delete,compact");
        expect("subtracting", alter(SUBTRACT, "cleanup.policy", "delete"), NONE);
        awaitValue("cleanup.policy", "compact");
    }

    @Test
    void theOlderRequestReplacesEverySetting() throws Exception {
        Wire broker = createTopic(Map.of("retention.ms", "5000")).leader();
        var resource =
                new AlterConfigsResource().setResourceType(topic.type().id()).setResourceName(name);
        resource.configs().add(new AlterableConfig().setName("retention.bytes").setValue("7"));
        var request = new AlterConfigsRequestData();
        request.resources().add(resource);
        expect(
                "replacing",
                broker.call(0, request, AlterConfigsResponseData.class)
                        .responses()
                        .get(0)
                        .errorCode(),
                NONE);
        awaitValue("retention.bytes", "7");
        awaitValue("retention.ms", "604800000");
    }

    @Test
    void aBadChangeIsRefused() throws Exception {
        expect("describing no topic", admin.describeConfigs(List.of(topic)).all(), UNKNOWN_TOPIC_OR_PARTITION);
        expect("changing no topic", alter(SET, "retention.ms", "1"), UNKNOWN_TOPIC_OR_PARTITION);
        createTopic(Map.of());
        expect("no such setting", alter(SET, "colour", "red"), INVALID_CONFIG);
        expect("not a number", alter(SET, "retention.ms", "soon"), INVALID_CONFIG);
        expect("out of range", alter(SET, "min.insync.replicas", "0"), INVALID_CONFIG);
        expect("not a choice", alter(SET, "cleanup.policy", "shred"), INVALID_CONFIG);
        expect("appending to a number", alter(APPEND, "retention.ms", "1"), INVALID_CONFIG);
        expect("no value", alter(SET, "retention.ms", null), INVALID_REQUEST);
        var once = new AlterConfigOp(new ConfigEntry("retention.ms", "1"), SET);
        var again = new AlterConfigOp(new ConfigEntry("retention.ms", "2"), SET);
        expect(
                "one setting twice",
                admin.incrementalAlterConfigs(Map.of(topic, List.of(once, again)))
                        .all(),
                INVALID_REQUEST);
    }

    @Test
    void settingsThatOnlyOneOfThemTakes() throws Exception {
        createTopic(Map.of());
        expect("small segments", alter(SET, "segment.bytes", "65536"), differs(INVALID_CONFIG, NONE));
        expect("recompression", alter(SET, "compression.type", "gzip"), differs(NONE, INVALID_CONFIG));
        expect("a throttle", alter(SET, "leader.replication.throttled.replicas", "*"), differs(NONE, INVALID_CONFIG));
    }

    private KafkaFuture<Void> alter(AlterConfigOp.OpType operation, String setting, String value) {
        var change = new AlterConfigOp(new ConfigEntry(setting, value), operation);
        return admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all();
    }

    private ConfigEntry awaitValue(String setting, String value) {
        return eventually(
                () -> admin.describeConfigs(List.of(topic))
                        .all()
                        .get()
                        .get(topic)
                        .get(setting),
                entry -> value.equals(entry.value()));
    }
}
