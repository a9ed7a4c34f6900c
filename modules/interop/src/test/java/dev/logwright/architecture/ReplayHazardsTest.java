package dev.logwright.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A pattern with a slip in it would match nothing and so pass for ever. This shows each kind catching something. */
class ReplayHazardsTest {
    @Test
    void eachKindOfHazardIsCaught() {
        assertThat(String.join("\n", findings(ReplayHazards.USE_ONE, Careless.class)))
                .contains("HashMap.<init>", "Set.of", "supplyAsync", "randomUUID", "Random.<init>")
                .contains("currentTimeMillis", "Files.exists", "String.format");
        assertThat(String.join("\n", findings(ReplayHazards.BLOCK, Careless.class)))
                .contains("CompletableFuture.join", "Careless.guarded");
    }

    @Test
    void theirSafeRelativesAreLetThrough() {
        assertThat(findings(ReplayHazards.USE_ONE, Careful.class)).isEmpty();
    }

    private static List<String> findings(ArchCondition<JavaClass> condition, Class<?> type) {
        return noClasses()
                .should(condition)
                .evaluate(new ClassFileImporter().importClasses(type))
                .getFailureReport()
                .getDetails();
    }

    static final class Careless {
        synchronized List<Object> guarded() {
            Supplier<Map<String, String>> byReference = HashMap::new;
            return List.of(
                    byReference,
                    Set.of(1, 2),
                    CompletableFuture.supplyAsync(UUID::randomUUID).join(),
                    new Random(),
                    System.currentTimeMillis(),
                    Files.exists(Path.of("")),
                    String.format("%d", 1));
        }
    }

    static final class Careful {
        List<Object> values() {
            return List.of(new LinkedHashMap<>(), Map.of(), new Random(1), "text".getBytes(UTF_8));
        }
    }
}
