package dev.logwright.clients.internal.admin;

import dev.logwright.runtime.Environment;
import dev.logwright.wire.message.Metadata;
import java.util.concurrent.CompletableFuture;

/** All that an admin client can do, by subject. The subjects share one set of connections. */
public final class AdminCore {
    private final Calls calls;

    public AdminCore(Environment environment, AdminSettings settings) {
        calls = new Calls(environment, settings);
    }

    public CompletableFuture<Metadata.Response> describeCluster() {
        return calls.run("describe the cluster", calls::brokers).thenApply(Directory::metadata);
    }

    public TopicAdmin topics() {
        return new TopicAdmin(calls);
    }

    public ConfigAdmin configs() {
        return new ConfigAdmin(calls);
    }

    public OffsetAdmin offsets() {
        return new OffsetAdmin(calls);
    }

    public GroupAdmin groups() {
        return new GroupAdmin(calls);
    }

    public ReplicaAdmin replicas() {
        return new ReplicaAdmin(calls);
    }
}
