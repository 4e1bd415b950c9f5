package shop;

import shop.Catalog;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;

/** A shop on Tomcat. Its arguments are the feature to serve, and "fixed" for the feature without its fault. */
public class Shop extends HttpServlet {
    interface Feature {
        void serve(HttpServletRequest request, Catalog.Product product) throws Exception;
    }

    private final Catalog catalog = new Catalog();
    private final Feature feature;

    Shop(Feature feature) {
        this.feature = feature;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Catalog.Product product = catalog.any();
        try {
            feature.serve(request, product);
        } catch (Exception e) {
            throw new IOException(e);
        }
        response.getWriter().println(product.name());
    }

    public static void main(String[] args) throws Exception {
        boolean fixed = args.length > 1;
        Tomcat tomcat = new Tomcat();
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context root = tomcat.addContext("", new File(".").getAbsolutePath());
        Feature feature =
                switch (args[0]) {
                    case "carts" -> new Carts(fixed);
                    case "audit" -> audited(root);
                    case "deployer" -> new Deployer(tomcat, fixed);
                    case "orders" -> new OrderExport();
                    case "payments" -> new Payments();
                    case "ledger" -> new Ledger();
                    case "prices" -> new PriceService(fixed);
                    case "inventory" -> new Inventory();
                    case "mailer" -> new Mailer();
                    default -> throw new IllegalArgumentException(args[0]);
                };
        Tomcat.addServlet(root, "shop", new Shop(feature));
        root.addServletMappingDecoded("/*", "shop");
        tomcat.start();
        System.out.println("ready " + tomcat.getConnector().getLocalPort());
        tomcat.getServer().await();
    }

    private static Feature audited(Context context) {
        FilterDef filter = new FilterDef();
        filter.setFilterName("audit");
        filter.setFilterClass(AuditFilter.class.getName());
        context.addFilterDef(filter);
        FilterMap mapping = new FilterMap();
        mapping.setFilterName("audit");
        mapping.addURLPattern("/*");
        context.addFilterMap(mapping);
        return (request, product) -> AuditFilter.note("viewed " + product.id());
    }
}
