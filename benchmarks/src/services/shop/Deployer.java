package shop;

import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.servlet.http.HttpServletRequest;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** Deploys the webapp of {@link rates.RatesListener}, with its own copy of Caffeine, and reloads it at each request. */
class Deployer implements Shop.Feature {
    private final Context webapp;

    Deployer(Tomcat tomcat, boolean fixed) throws Exception {
        Path base = Path.of("rates-webapp").toAbsolutePath();
        Path classes = Files.createDirectories(base.resolve("WEB-INF/classes/rates"));
        try (InputStream listener = Deployer.class.getResourceAsStream("/rates/RatesListener.class")) {
            Files.copy(listener, classes.resolve("RatesListener.class"));
        }
        Files.copy(
                Path.of(Caffeine.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
                Files.createDirectories(base.resolve("WEB-INF/lib")).resolve("caffeine.jar"));
        Files.writeString(base.resolve("WEB-INF/web.xml"), """
                <web-app metadata-complete="true">
                  <absolute-ordering/>
                  <context-param><param-name>fixed</param-name><param-value>%s</param-value></context-param>
                  <listener><listener-class>rates.RatesListener</listener-class></listener>
                </web-app>
                """.formatted(fixed));
        tomcat.setAddDefaultWebXmlToWebapp(false);
        webapp = tomcat.addWebapp("/rates", base.toString());
    }

    @Override
    public synchronized void serve(HttpServletRequest request, Catalog.Product product) {
        webapp.reload();
        if (!webapp.getState().isAvailable()) {
            throw new IllegalStateException("The webapp did not start");
        }
    }
}
