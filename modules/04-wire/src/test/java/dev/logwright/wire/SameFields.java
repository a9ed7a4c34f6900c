package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.record.MemoryRecords;

/**
 * Compares one of our records with Kafka's object for the same message, by the fields' names. A round trip alone would
 * not notice two fields of one type that had changed places, nor a wrong default.
 */
final class SameFields {
    /** What Kafka calls a field, where that may not be what we call it. */
    private static final Map<String, List<String>> KAFKAS_NAMES = Map.ofEntries(
            Map.entry("error", List.of("errorCode", "partitionErrorCode")),
            Map.entry("transactionalId", List.of("v3AndBelowTransactionalId")),
            Map.entry("producerId", List.of("v3AndBelowProducerId")),
            Map.entry("producerEpoch", List.of("v3AndBelowProducerEpoch")),
            Map.entry(
                    "topics",
                    List.of(
                            "topicData",
                            "v3AndBelowTopics",
                            "resultsByTopicV3AndBelow",
                            "responses",
                            "results",
                            "topicPartitions",
                            "replicaElectionResults")),
            Map.entry(
                    "partitions",
                    List.of(
                            "partitionData",
                            "resultsByPartition",
                            "partitionResponses",
                            "partitionResult",
                            "partitionIndexes")),
            Map.entry("directories", List.of("results")),
            Map.entry("size", List.of("partitionSize")),
            Map.entry("isFuture", List.of("isFutureKey")),
            Map.entry("resources", List.of("responses", "results")),
            Map.entry("name", List.of("topic", "resourceName")),
            Map.entry("index", List.of("partition", "partitionIndex", "partitionId")),
            Map.entry("type", List.of("resourceType")),
            Map.entry("maxBytes", List.of("partitionMaxBytes")),
            Map.entry("forgottenTopics", List.of("forgottenTopicsData")),
            Map.entry("replicas", List.of("replicaNodes")),
            Map.entry("inSyncReplicas", List.of("isrNodes")),
            Map.entry("offers", List.of("apiKeys")),
            Map.entry("generationId", List.of("generationIdOrMemberEpoch")),
            Map.entry("offset", List.of("committedOffset")),
            Map.entry("leaderEpoch", List.of("committedLeaderEpoch")),
            Map.entry("metadata", List.of("committedMetadata", "memberMetadata")),
            Map.entry("assignment", List.of("memberAssignment")),
            Map.entry("groups", List.of("groupsNames")),
            Map.entry("state", List.of("groupState")),
            Map.entry("protocolName", List.of("protocolData")),
            Map.entry("keys", List.of("configurationKeys")),
            Map.entry("source", List.of("configSource")),
            Map.entry("operation", List.of("configOperation")));

    private SameFields() {}

    static void check(String path, Object ours, Object theirs) throws ReflectiveOperationException {
        if (ours instanceof Chunk.Bytes bytes && theirs instanceof MemoryRecords records) {
            assertThat(bytes.buffer()).as(path).isEqualTo(records.buffer());
        } else if (ours instanceof ByteBuffer buffer && theirs instanceof byte[] bytes) {
            assertThat(buffer).as(path).isEqualTo(ByteBuffer.wrap(bytes));
        } else if (ours instanceof Record && theirs != null) {
            for (RecordComponent field : ours.getClass().getRecordComponents()) {
                Object theirValue = getter(theirs, field.getName()).invoke(theirs);
                check(path + "." + field.getName(), field.getAccessor().invoke(ours), theirValue);
            }
        } else if (ours instanceof List<?> list && theirs instanceof Collection<?> collection) {
            Object[] elements = collection.toArray();
            assertThat(list).as(path).hasSameSizeAs(elements);
            for (int i = 0; i < elements.length; i++) {
                check(path + "[" + i + "]", list.get(i), elements[i]);
            }
        } else {
            Object plain = ours instanceof ErrorCode error ? (Object) error.code() : ours;
            assertThat(plain).as(path).isEqualTo(theirs);
        }
    }

    private static Method getter(Object theirs, String name) throws NoSuchMethodException {
        List<String> aliases = KAFKAS_NAMES.getOrDefault(name, List.of());
        for (Method method : theirs.getClass().getMethods()) {
            if (aliases.contains(method.getName())) {
                return method;
            }
        }
        return theirs.getClass().getMethod(name);
    }
}
