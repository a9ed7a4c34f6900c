package dev.logwright.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Requests about one partition, in the newest versions that Logwright offers unless a version is given. */
record RawPartition(Wire leader, String topic, int index) {
    static final long LATEST = -1;
    static final long EARLIEST = -2;

    static SimpleRecord[] records(String... values) {
        return Arrays.stream(values)
                .map(value -> new SimpleRecord(System.currentTimeMillis(), value.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
    }

    static MemoryRecords batch(String... values) {
        return MemoryRecords.withRecords(Compression.NONE, records(values));
    }

    /** The offsets of all the records in an answer, markers included. */
    static List<Long> offsets(PartitionData fetched) {
        var offsets = new ArrayList<Long>();
        ((MemoryRecords) fetched.records()).records().forEach(record -> offsets.add(record.offset()));
        return offsets;
    }

    RawPartition sibling(String otherTopic, int otherIndex) {
        return new RawPartition(leader, otherTopic, otherIndex);
    }

    PartitionProduceResponse produce(MemoryRecords batch) {
        return produce(7, batch, request -> {});
    }

    PartitionProduceResponse produce(int version, MemoryRecords batch, Consumer<ProduceRequestData> edit) {
        var request = new ProduceRequestData().setAcks((short) -1).setTimeoutMs(30_000);
        var data = new PartitionProduceData().setIndex(index).setRecords(batch);
        request.topicData().add(new TopicProduceData().setName(topic).setPartitionData(List.of(data)));
        edit.accept(request);
        var response = leader.call(version, request, ProduceResponseData.class);
        return response.responses().iterator().next().partitionResponses().get(0);
    }

    PartitionData fetch(long offset) {
        return fetch(10, IsolationLevel.READ_UNCOMMITTED, wanted -> wanted.setFetchOffset(offset));
    }

    PartitionData fetch(int version, IsolationLevel isolation, Consumer<FetchPartition> edit) {
        var wanted = new FetchPartition().setPartition(index).setPartitionMaxBytes(1 << 20);
        edit.accept(wanted);
        var request = new FetchRequestData()
                .setIsolationLevel(isolation.id())
                .setTopics(List.of(new FetchTopic().setTopic(topic).setPartitions(List.of(wanted))));
        return leader.call(version, request, FetchResponseData.class)
                .responses()
                .get(0)
                .partitions()
                .get(0);
    }

    ListOffsetsPartitionResponse offsetAt(long timestamp) {
        return listOffsets(IsolationLevel.READ_UNCOMMITTED, wanted -> wanted.setTimestamp(timestamp));
    }

    ListOffsetsPartitionResponse listOffsets(IsolationLevel isolation, Consumer<ListOffsetsPartition> edit) {
        var wanted = new ListOffsetsPartition().setPartitionIndex(index).setTimestamp(LATEST);
        edit.accept(wanted);
        var request = new ListOffsetsRequestData()
                .setReplicaId(-1)
                .setIsolationLevel(isolation.id())
                .setTopics(List.of(new ListOffsetsTopic().setName(topic).setPartitions(List.of(wanted))));
        return leader.call(4, request, ListOffsetsResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0);
    }
}
