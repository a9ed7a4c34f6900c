package dev.logwright.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.NewTopic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

@WithCluster(settings = "num.partitions=4")
class WithClusterTest {
    private static final List<EmbeddedCluster> OF_INNER_SCOPES = new ArrayList<>();
    private static EmbeddedCluster shared;

    @BeforeAll
    static void remember(EmbeddedCluster cluster) {
        shared = cluster;
    }

    @AfterAll
    static void aClusterEndsWithTheMethodOrClassThatAskedForIt() {
        assertThat(OF_INNER_SCOPES).allSatisfy(own -> assertThat(own.folder()).doesNotExist());
        assertThat(shared.folder()).exists();
    }

    @Test
    void theTestsOfAClassShareOneClusterWithItsSettings(EmbeddedCluster cluster) {
        assertThat(cluster).isSameAs(shared);
        cluster.createTopic(new NewTopic("orders", -1, -1));
        assertThat(cluster.leader("orders", 3)).isEqualTo(1);
    }

    @Test
    @WithCluster
    void aMethodCanHaveItsOwn(EmbeddedCluster cluster) {
        assertThat(cluster).isNotSameAs(shared);
        OF_INNER_SCOPES.add(cluster);
    }

    @Nested
    class Plain {
        @Test
        void aNestedClassSharesItsOuterClasss(EmbeddedCluster cluster) {
            assertThat(cluster).isSameAs(shared);
        }
    }

    @Nested
    @WithCluster
    class Annotated {
        @Test
        void aNestedClassCanHaveItsOwn(EmbeddedCluster cluster) {
            assertThat(cluster).isNotSameAs(shared);
            OF_INNER_SCOPES.add(cluster);
        }
    }
}
