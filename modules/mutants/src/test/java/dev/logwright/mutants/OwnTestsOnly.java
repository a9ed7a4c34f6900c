package dev.logwright.mutants;

import java.util.Properties;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.DefaultTestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;

/**
 * Lets only {@code FooTest} kill a mutant of {@code Foo}. Left alone, PIT would try every test that reaches the class,
 * and a later exercise's tests would hide a gap that a student can fall through. PIT finds this class as a service.
 */
public final class OwnTestsOnly implements TestPrioritiserFactory {
    @Override
    public String description() {
        return "Each exercise's own tests";
    }

    @Override
    public TestPrioritiser makeTestPrioritiser(Properties settings, CodeSource code, CoverageDatabase coverage) {
        var covering = new DefaultTestPrioritiser(coverage);
        return mutant -> {
            String ownTests = outermost(mutant.getClassName().asJavaName()) + "Test";
            return covering.assignTests(mutant).stream()
                    .filter(test -> outermost(classOf(test)).equals(ownTests))
                    .toList();
        };
    }

    static String outermost(String className) {
        return className.replaceFirst("\\$.*", "");
    }

    private static String classOf(TestInfo test) {
        return TestInfo.toDefiningClassName().apply(test).asJavaName();
    }
}
