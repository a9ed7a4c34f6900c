package dev.logwright.coordination.znode;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.UUID;

/** The paths of a cluster's znodes, and the record that each holds. */
public final class Layout {
    /** A {@link ClusterId}. */
    public static final String CLUSTER_ID = "/cluster/id";

    /** A {@link ClusterSecret}. */
    public static final String CLUSTER_SECRET = "/cluster/secret";

    /** A {@link ControllerClaim}, which is ephemeral. */
    public static final String CONTROLLER = "/controller";

    /** A {@link ControllerEpoch}. */
    public static final String CONTROLLER_EPOCH = "/controller_epoch";

    /** An ephemeral {@link Registration} for each running broker, named by its id. */
    public static final String BROKERS = "/brokers/ids";

    /** An {@link Admission} for each broker that has ever joined, named by its id. */
    public static final String ADMITTED = "/brokers/admitted";

    /** A {@link TopicPlan} for each topic, by its name. */
    public static final String TOPICS = "/brokers/topics";

    /** The {@link TopicOverrides} of each topic, by its name. */
    public static final String CONFIGS = "/config/topics";

    /** A {@link Tombstone} for each deleted topic whose logs some broker may still have, named by the topic's id. */
    public static final String DELETED = "/deleted_topics";

    /** The znodes that only hold others, parents first. */
    public static final List<String> FOLDERS =
            List.of("/cluster", "/brokers", BROKERS, ADMITTED, TOPICS, "/config", CONFIGS, DELETED);

    private Layout() {}

    public static String broker(int id) {
        return BROKERS + "/" + id;
    }

    public static String admission(int brokerId) {
        return ADMITTED + "/" + brokerId;
    }

    public static String topic(String name) {
        return TOPICS + "/" + name;
    }

    public static String partitions(String topic) {
        return topic(topic) + "/partitions";
    }

    public static String partition(TopicPartition partition) {
        return partitions(partition.topic()) + "/" + partition.partition();
    }

    /** A {@link PartitionState}. The version of this znode is the version of the partition. */
    public static String state(TopicPartition partition) {
        return partition(partition) + "/state";
    }

    public static String config(String topic) {
        return CONFIGS + "/" + topic;
    }

    public static String tombstone(UUID topicId) {
        return DELETED + "/" + topicId;
    }
}
