package dev.logwright.conformance;

import dev.logwright.embedded.EmbeddedCluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/** The cluster under test: an embedded broker, or the cluster named by {@code -Dlogwright.bootstrap=HOST:PORT}. */
final class Subject implements AutoCloseable {
    final String bootstrap;
    final Admin admin;
    final Node anyBroker;
    final boolean isLogwright;
    private final EmbeddedCluster embedded;

    Subject() {
        String given = System.getProperty("logwright.bootstrap");
        embedded = given == null ? EmbeddedCluster.start(1) : null;
        bootstrap = given == null ? embedded.bootstrapServers() : given;
        admin = Admin.create(Map.of("bootstrap.servers", bootstrap));
        try {
            anyBroker = admin.describeCluster().nodes().get().iterator().next();
            var broker = new ConfigResource(ConfigResource.Type.BROKER, anyBroker.idString());
            var settings = admin.describeConfigs(List.of(broker)).all().get().get(broker);
            isLogwright = settings.get("logwright.max.partitions") != null;
        } catch (ExecutionException | InterruptedException e) {
            close();
            throw new IllegalStateException("no cluster answers at " + bootstrap, e);
        }
    }

    @Override
    public void close() {
        admin.close();
        if (embedded != null) {
            embedded.close();
        }
    }
}
