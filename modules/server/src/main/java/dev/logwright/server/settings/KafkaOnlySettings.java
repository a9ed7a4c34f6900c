package dev.logwright.server.settings;

import java.util.List;

/** Apache Kafka's settings that Logwright does not have, sorted by whether it is safe to start without them. */
final class KafkaOnlySettings {
    /** These tune parts of Kafka that Logwright builds differently or does not have. */
    static final List<String> IGNORED = List.of(
            "background.threads",
            "controller.quorum.bootstrap.servers",
            "controller.quorum.voters",
            "inter.broker.listener.name",
            "inter.broker.protocol.version",
            "leader.imbalance.per.broker.percentage",
            "log.cleaner.dedupe.buffer.size",
            "log.cleaner.threads",
            "log.flush.scheduler.interval.ms",
            "log.index.size.max.bytes",
            "log.message.format.version",
            "log.segment.delete.delay.ms",
            "metadata.log.dir",
            "num.io.threads",
            "num.network.threads",
            "num.recovery.threads.per.data.dir",
            "num.replica.fetchers",
            "offsets.load.buffer.size",
            "queued.max.requests",
            "share.coordinator.state.topic.min.isr",
            "share.coordinator.state.topic.replication.factor",
            "socket.receive.buffer.bytes",
            "socket.send.buffer.bytes",
            "transaction.abort.timed.out.transaction.cleanup.interval.ms");

    /** Keys that begin like this ask for encryption, authentication or a check on what clients may do. */
    private static final List<String> SECURITY_PREFIXES = List.of(
            "allow.everyone.",
            "alter.config.policy.",
            "authorizer.",
            "create.topic.policy.",
            "delegation.token.",
            "listener.name.",
            "principal.",
            "sasl.",
            "security.",
            "ssl.",
            "super.users",
            "zookeeper.set.acl",
            "zookeeper.ssl.");

    /** Values with which such a key asks for nothing. */
    private static final List<String> SWITCHED_OFF = List.of(
            "allow.everyone.if.no.acl.found=true",
            "security.inter.broker.protocol=PLAINTEXT",
            "security.protocol=PLAINTEXT",
            "ssl.client.auth=none",
            "zookeeper.set.acl=false",
            "zookeeper.ssl.client.enable=false");

    private KafkaOnlySettings() {}

    static boolean isAboutSecurity(String key) {
        return SECURITY_PREFIXES.stream().anyMatch(prefix -> key.regionMatches(true, 0, prefix, 0, prefix.length()));
    }

    static boolean asksForSecurity(String key, String value) {
        return isAboutSecurity(key)
                && !value.isEmpty()
                && SWITCHED_OFF.stream().noneMatch((key + "=" + value)::equalsIgnoreCase);
    }
}
