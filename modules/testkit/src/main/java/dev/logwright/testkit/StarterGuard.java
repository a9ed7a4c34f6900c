package dev.logwright.testkit;

import net.jqwik.api.lifecycle.BeforeContainerHook;
import net.jqwik.api.lifecycle.ContainerLifecycleContext;
import net.jqwik.api.lifecycle.PropagationMode;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Keeps Maven and IDEs from testing the reference in place of a student's missing class. JUnit and jqwik each find
 * this class as a service, so no test has to name it.
 */
public final class StarterGuard implements BeforeAllCallback, BeforeContainerHook {
    @Override
    public void beforeAll(ExtensionContext context) {
        context.getTestClass().flatMap(StudentRun::of).ifPresent(StudentRun::requireStudentsClasses);
    }

    @Override
    public void beforeContainer(ContainerLifecycleContext context) {
        context.optionalContainerClass().flatMap(StudentRun::of).ifPresent(StudentRun::requireStudentsClasses);
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }
}
