package dev.logwright.embedded;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Starts a cluster when it is first asked for, and keeps it with the nearest method or class that has {@link
 * WithCluster}. It closes the cluster itself, because what a store closes differs between versions of JUnit.
 */
final class ClusterExtension implements ParameterResolver, AfterEachCallback, AfterAllCallback {
    private static final Namespace CLUSTERS = Namespace.create(ClusterExtension.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == EmbeddedCluster.class;
    }

    @Override
    public EmbeddedCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Optional<WithCluster> wanted = AnnotationSupport.findAnnotation(context.getElement(), WithCluster.class);
        if (wanted.isEmpty()) {
            return resolveParameter(
                    parameter,
                    context.getParent().orElseThrow(() -> new ParameterResolutionException("no @WithCluster applies")));
        }
        // A store also shows what its parents hold, so each owner has a key of its own.
        return context.getStore(CLUSTERS)
                .getOrComputeIfAbsent(context.getUniqueId(), key -> start(wanted.get()), EmbeddedCluster.class);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        closeClusterOf(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        closeClusterOf(context);
    }

    private static void closeClusterOf(ExtensionContext context) {
        EmbeddedCluster cluster = context.getStore(CLUSTERS).remove(context.getUniqueId(), EmbeddedCluster.class);
        if (cluster != null) {
            cluster.close();
        }
    }

    private static EmbeddedCluster start(WithCluster wanted) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String setting : wanted.settings()) {
            String[] parts = setting.split("=", 2);
            if (parts.length != 2) {
                throw new ExtensionConfigurationException(
                        "@WithCluster has the setting '" + setting + "', which must be written as key=value");
            }
            settings.put(parts[0].strip(), parts[1]);
        }
        return EmbeddedCluster.start(wanted.brokers(), settings);
    }
}
