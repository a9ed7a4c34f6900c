package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Hopeless;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.List;

/** One broker's word on who is where. A method that cannot answer throws what the attempt should fail with. */
record Directory(Metadata.Response metadata) {
    Address controller() {
        return Bootstrap.addressOf(metadata.controllerId(), metadata)
                .orElseThrow(() -> new ClientFailure(ErrorCode.NOT_CONTROLLER, "there is no controller"));
    }

    Address broker(int id) {
        return Bootstrap.addressOf(id, metadata)
                .orElseThrow(
                        () -> new ClientFailure(ErrorCode.BROKER_NOT_AVAILABLE, "broker " + id + " is not running"));
    }

    List<Address> brokers() {
        if (metadata.brokers().isEmpty()) {
            throw new ClientFailure(ErrorCode.LEADER_NOT_AVAILABLE, "no broker has joined the cluster yet");
        }
        return metadata.brokers().stream().map(each -> broker(each.nodeId())).toList();
    }

    Address leader(TopicPartition partition) {
        return Bootstrap.addressOf(partition(partition).leaderId(), metadata)
                .orElseThrow(() -> new ClientFailure(ErrorCode.LEADER_NOT_AVAILABLE, partition + " has no leader"));
    }

    Metadata.TopicResponse topic(String name) {
        try {
            return Bootstrap.topicIn(metadata, name);
        } catch (ClientFailure failure) {
            throw switch (failure.error()) {
                case UNKNOWN_TOPIC_OR_PARTITION -> new Hopeless(failure);
                case INVALID_TOPIC_EXCEPTION ->
                    new ClientFailure(failure.error(), "no topic can be called '" + name + "'");
                default -> failure;
            };
        }
    }

    Metadata.PartitionResponse partition(TopicPartition partition) {
        List<Metadata.PartitionResponse> all = topic(partition.topic()).partitions();
        return all.stream()
                .filter(each -> each.index() == partition.partition())
                .findFirst()
                .orElseThrow(() -> new Hopeless(Cluster.noSuchPartition(partition.topic(), all.size())));
    }
}
