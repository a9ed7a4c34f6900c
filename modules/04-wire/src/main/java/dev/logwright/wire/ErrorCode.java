package dev.logwright.wire;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The outcomes that a response can report, under Kafka's names and numbers. Each has a sentence for people, and says
 * whether a client should try again.
 */
public enum ErrorCode {
    UNKNOWN_SERVER_ERROR(-1, Retry.NO, "The broker failed in a way that has no code known here; see its log."),
    NONE(0, Retry.NO, "It worked."),
    OFFSET_OUT_OF_RANGE(1, Retry.NO, "The offset is before the start of the log or after its end."),
    CORRUPT_MESSAGE(2, Retry.YES, "The batch was damaged: its checksum or its size is wrong."),
    UNKNOWN_TOPIC_OR_PARTITION(3, Retry.AFTER_METADATA, "The broker knows no such topic or partition."),
    LEADER_NOT_AVAILABLE(5, Retry.AFTER_METADATA, "The partition has no leader at the moment."),
    NOT_LEADER_OR_FOLLOWER(6, Retry.AFTER_METADATA, "Another broker leads this partition."),
    REQUEST_TIMED_OUT(7, Retry.YES, "The broker ran out of time; the request may still take effect."),
    BROKER_NOT_AVAILABLE(8, Retry.NO, "A broker that is needed is not running."),
    REPLICA_NOT_AVAILABLE(9, Retry.AFTER_METADATA, "The broker has no working replica of this partition."),
    MESSAGE_TOO_LARGE(10, Retry.NO, "The batch is larger than the topic's max.message.bytes."),
    STALE_CONTROLLER_EPOCH(11, Retry.NO, "A newer controller has taken this one's place."),
    OFFSET_METADATA_TOO_LARGE(12, Retry.NO, "The text that goes with the committed offset is too long."),
    NETWORK_EXCEPTION(13, Retry.AFTER_METADATA, "The connection broke before the answer came."),
    COORDINATOR_LOAD_IN_PROGRESS(14, Retry.YES, "The coordinator is still reading its log."),
    COORDINATOR_NOT_AVAILABLE(15, Retry.YES, "No broker is the coordinator at the moment."),
    NOT_COORDINATOR(16, Retry.YES, "Another broker is the coordinator."),
    INVALID_TOPIC_EXCEPTION(17, Retry.NO, "The topic's name is not allowed, or clients may not do this to it."),
    RECORD_LIST_TOO_LARGE(18, Retry.NO, "The batch would not fit in a segment."),
    NOT_ENOUGH_REPLICAS(19, Retry.YES, "Too few replicas are in sync, so nothing was written."),
    NOT_ENOUGH_REPLICAS_AFTER_APPEND(20, Retry.YES, "The batch was written, but too few replicas stayed in sync."),
    INVALID_REQUIRED_ACKS(21, Retry.NO, "acks must be 0, 1 or -1."),
    ILLEGAL_GENERATION(22, Retry.NO, "The group has moved on to another generation."),
    INCONSISTENT_GROUP_PROTOCOL(23, Retry.NO, "The member has no assignor in common with the rest of its group."),
    INVALID_GROUP_ID(24, Retry.NO, "The group id is empty or too long."),
    UNKNOWN_MEMBER_ID(25, Retry.NO, "The group has no such member."),
    INVALID_SESSION_TIMEOUT(26, Retry.NO, "The session timeout is outside the range that the broker allows."),
    REBALANCE_IN_PROGRESS(27, Retry.NO, "The group is rebalancing, and its members must join again."),
    INVALID_COMMIT_OFFSET_SIZE(28, Retry.NO, "The commit is too large to be stored."),
    TOPIC_AUTHORIZATION_FAILED(29, Retry.NO, "This client has no permission for the topic."),
    GROUP_AUTHORIZATION_FAILED(30, Retry.NO, "The client may not use this group."),
    CLUSTER_AUTHORIZATION_FAILED(31, Retry.NO, "This client has no permission to do that to the cluster."),
    INVALID_TIMESTAMP(32, Retry.NO, "A record's timestamp is too far from the broker's clock."),
    UNSUPPORTED_VERSION(35, Retry.NO, "The broker does not speak this version of the request."),
    TOPIC_ALREADY_EXISTS(36, Retry.NO, "There is a topic of that name already."),
    INVALID_PARTITIONS(37, Retry.NO, "The topic cannot have that number of partitions."),
    INVALID_REPLICATION_FACTOR(38, Retry.NO, "The replication factor must be from 1 to the number of brokers."),
    INVALID_REPLICA_ASSIGNMENT(39, Retry.NO, "The replicas cannot be placed as asked."),
    INVALID_CONFIG(40, Retry.NO, "A setting is unknown, or cannot have that value."),
    NOT_CONTROLLER(41, Retry.YES, "Another broker is the controller."),
    INVALID_REQUEST(42, Retry.NO, "The request could be read, but makes no sense."),
    UNSUPPORTED_FOR_MESSAGE_FORMAT(43, Retry.NO, "The broker's record format cannot do this."),
    POLICY_VIOLATION(44, Retry.NO, "The request goes against a rule of this cluster."),
    OUT_OF_ORDER_SEQUENCE_NUMBER(45, Retry.NO, "The batch does not follow the producer's last one."),
    INVALID_PRODUCER_EPOCH(47, Retry.NO, "A newer producer has taken this one's place."),
    INVALID_TXN_STATE(48, Retry.NO, "The producer's transaction is not in a state that allows this."),
    INVALID_PRODUCER_ID_MAPPING(49, Retry.NO, "The transactional id belongs to another producer id, or to none."),
    INVALID_TRANSACTION_TIMEOUT(50, Retry.NO, "The timeout is above the broker's transaction.max.timeout.ms."),
    CONCURRENT_TRANSACTIONS(51, Retry.YES, "The producer's last transaction is still being finished."),
    TRANSACTIONAL_ID_AUTHORIZATION_FAILED(53, Retry.NO, "The transactional id is missing, or may not be used."),
    OPERATION_NOT_ATTEMPTED(55, Retry.NO, "This part was not tried, because another part of the request failed."),
    KAFKA_STORAGE_ERROR(56, Retry.AFTER_METADATA, "The broker's disk failed or is full."),
    UNKNOWN_PRODUCER_ID(59, Retry.NO, "The broker does not know this producer."),
    NON_EMPTY_GROUP(68, Retry.NO, "The group still has members."),
    GROUP_ID_NOT_FOUND(69, Retry.NO, "There is no such group."),
    FETCH_SESSION_ID_NOT_FOUND(70, Retry.YES, "The broker has no such fetch session."),
    INVALID_FETCH_SESSION_EPOCH(71, Retry.YES, "The fetch is not the next one of its session."),
    TOPIC_DELETION_DISABLED(73, Retry.NO, "The broker runs with delete.topic.enable=false."),
    FENCED_LEADER_EPOCH(74, Retry.AFTER_METADATA, "The sender's leader epoch is out of date."),
    UNKNOWN_LEADER_EPOCH(75, Retry.YES, "The broker has not yet heard of the sender's leader epoch."),
    UNSUPPORTED_COMPRESSION_TYPE(76, Retry.NO, "This version of the request cannot carry that compression."),
    STALE_BROKER_EPOCH(77, Retry.NO, "The broker has registered again since it sent this."),
    OFFSET_NOT_AVAILABLE(78, Retry.YES, "The new leader does not yet know how much of its log is committed."),
    MEMBER_ID_REQUIRED(79, Retry.NO, "Join again, with the member id in this response."),
    PREFERRED_LEADER_NOT_AVAILABLE(80, Retry.AFTER_METADATA, "The preferred replica is down or not in sync."),
    GROUP_MAX_SIZE_REACHED(81, Retry.NO, "The group is full."),
    FENCED_INSTANCE_ID(82, Retry.NO, "Another consumer has joined with the same group.instance.id."),
    ELIGIBLE_LEADERS_NOT_AVAILABLE(83, Retry.AFTER_METADATA, "No replica that could lead is running."),
    ELECTION_NOT_NEEDED(84, Retry.AFTER_METADATA, "The partition already has the leader that would be chosen."),
    NO_REASSIGNMENT_IN_PROGRESS(85, Retry.NO, "The partition is not being moved."),
    GROUP_SUBSCRIBED_TO_TOPIC(86, Retry.NO, "A member of the group still subscribes to the topic."),
    INVALID_RECORD(87, Retry.NO, "The batch breaks a rule, and would break it again if it were resent."),
    UNSTABLE_OFFSET_COMMIT(88, Retry.YES, "An open transaction may yet change the committed offset.");

    private enum Retry {
        NO,
        YES,
        AFTER_METADATA
    }

    private static final Logger LOG = LoggerFactory.getLogger(ErrorCode.class);
    private static final ErrorCode[] ALL = values();

    private final short code;
    private final Retry retry;
    private final String message;

    ErrorCode(int code, Retry retry, String message) {
        this.code = (short) code;
        this.retry = retry;
        this.message = message;
    }

    /** Kafka keeps adding codes, so one that is not listed here is logged and read as {@link #UNKNOWN_SERVER_ERROR}. */
    static ErrorCode of(short code) {
        for (ErrorCode error : ALL) {
            if (error.code == code) {
                return error;
            }
        }
        LOG.warn("The broker answered with error code {}, which this client does not know", code);
        return UNKNOWN_SERVER_ERROR;
    }

    public short code() {
        return code;
    }

    /** A sentence that says what happened. */
    public String message() {
        return message;
    }

    /** Whether the same request may succeed later. */
    public boolean isRetriable() {
        return retry != Retry.NO;
    }

    /** Whether the client's idea of who leads the partition is in doubt, so that it should ask before it retries. */
    public boolean needsFreshMetadata() {
        return retry == Retry.AFTER_METADATA;
    }
}
