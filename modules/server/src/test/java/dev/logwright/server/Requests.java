package dev.logwright.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Produce;
import java.util.List;
import java.util.stream.Stream;

/** The plainest requests, about partition 0 of one topic. */
final class Requests {
    /** When every simulation begins, so that retention sees a record as new. */
    private static final long NOW = 1_704_067_200_000L;

    private Requests() {}

    static CreateTopics.Request createTopic(String name, int partitions, String... settings) {
        List<CreateTopics.Config> configs = Stream.of(settings)
                .map(setting -> setting.split("=", 2))
                .map(pair -> new CreateTopics.Config(pair[0], pair[1]))
                .toList();
        var topic = new CreateTopics.TopicRequest(name, partitions, (short) 1, List.of(), configs);
        return new CreateTopics.Request(List.of(topic), 1000, false);
    }

    static Chunk batch(Compression codec, byte[] value) {
        return Chunk.of(new BatchBuilder(codec).append(NOW, null, value).build().buffer());
    }

    static Produce.Request produce(String topic, int acks, String value) {
        var partition = new Produce.PartitionRequest(0, batch(Compression.NONE, value.getBytes(UTF_8)));
        return produce(topic, acks, List.of(partition));
    }

    static Produce.Request produce(String topic, int acks, List<Produce.PartitionRequest> partitions) {
        return new Produce.Request(null, (short) acks, 1000, List.of(new Produce.TopicRequest(topic, partitions)));
    }

    static Fetch.Request fetch(String topic, long offset, int maxWaitMs) {
        return fetch(topic, new Fetch.PartitionRequest(0, -1, offset, -1, 1 << 20), maxWaitMs);
    }

    static Fetch.Request fetch(String topic, Fetch.PartitionRequest partition, int maxWaitMs) {
        var topics = List.of(new Fetch.TopicRequest(topic, List.of(partition)));
        return new Fetch.Request(-1, maxWaitMs, 1, 1 << 20, (byte) 0, 0, -1, topics, List.of());
    }

    static Produce.PartitionResponse only(Produce.Response response) {
        assertThat(response.topics().get(0).partitions()).hasSize(1);
        return response.topics().get(0).partitions().get(0);
    }

    static Fetch.PartitionResponse only(Fetch.Response response) {
        assertThat(response.topics().get(0).partitions()).hasSize(1);
        return response.topics().get(0).partitions().get(0);
    }
}
