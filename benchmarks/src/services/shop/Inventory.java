package shop;

import shop.Catalog;

import jakarta.servlet.http.HttpServletRequest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Adds a thousand rows for each request to a database in memory, which makes a large heap of small objects. */
class Inventory implements Shop.Feature {
    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:inventory");

    Inventory() throws SQLException {
        connection
                .createStatement()
                .execute("create table items(id identity, product int, label varchar, price decimal(9, 2), added date)");
    }

    @Override
    public synchronized void serve(HttpServletRequest request, Catalog.Product product) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into items(product, label, price, added)"
                + " select ? + x, 'item ' || rand(), rand() * 1000, current_date from system_range(1, 1000)")) {
            insert.setInt(1, product.id());
            insert.executeUpdate();
        }
    }
}
