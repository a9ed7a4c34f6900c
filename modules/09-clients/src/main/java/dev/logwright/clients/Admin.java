package dev.logwright.clients;

import dev.logwright.clients.internal.AdminCore;
import dev.logwright.clients.internal.AdminSettings;
import dev.logwright.wire.message.Metadata;
import java.util.List;
import java.util.Map;

/**
 * Makes topics, and describes them and the cluster. It is thread-safe. Each call blocks, keeps trying for {@code
 * default.api.timeout.ms} while the cluster cannot answer, and throws a {@link ClientException} if it fails.
 */
public final class Admin implements AutoCloseable {
    private final ClientThread thread;
    private final AdminCore core;

    /**
     * Makes an admin client, which connects when it is first asked for something.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Admin(Map<String, ?> settings) {
        AdminSettings checked = AdminSettings.of(settings);
        thread = new ClientThread("admin");
        core = new AdminCore(thread.environment(), checked);
    }

    /** Makes a topic, and returns once its partitions have leaders. */
    public void createTopic(NewTopic topic) {
        thread.await(() -> core.createTopic(topic.request()));
    }

    /** Describes a topic. It fails at once if there is none of that name. */
    public TopicDescription describeTopic(String name) {
        return new TopicDescription(thread.await(() -> core.describeTopic(name)));
    }

    /** Returns the names of the topics in alphabetical order, without the cluster's internal ones. */
    public List<String> listTopics() {
        return thread.await(core::listTopics).stream()
                .filter(topic -> !topic.isInternal())
                .map(Metadata.TopicResponse::name)
                .sorted()
                .toList();
    }

    public ClusterDescription describeCluster() {
        return new ClusterDescription(thread.await(core::describeCluster));
    }

    @Override
    public void close() {
        thread.close();
    }
}
