package dev.aer1.capture;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Entities through which all customers can be reached from any purchase. */
@Entity(name = "Shop")
public class Shop {
  @Id private long id;

  @OneToMany(mappedBy = "shop")
  private List<Customer> customers = new ArrayList<>();

  public long getId() {
    return id;
  }

  public List<Customer> getCustomers() {
    return Collections.unmodifiableList(customers);
  }

  @Entity(name = "Customer")
  public static class Customer {
    @Id private long id;
    private String email;

    @ManyToOne(fetch = FetchType.LAZY)
    private Shop shop;

    @OneToMany(mappedBy = "customer")
    private List<Purchase> purchases = new ArrayList<>();

    public long getId() {
      return id;
    }

    public String getEmail() {
      return email;
    }

    public Shop getShop() {
      return shop;
    }

    public List<Purchase> getPurchases() {
      return purchases;
    }
  }

  /** Has one of Jackson's annotations, unlike the others. */
  @Entity(name = "Purchase")
  public static class Purchase {
    @Id private long id;

    @Basic(fetch = FetchType.LAZY)
    private String note;

    @ManyToOne(fetch = FetchType.LAZY)
    @JsonIgnoreProperties("purchases")
    private Customer customer;

    public long getId() {
      return id;
    }

    public String getNote() {
      return note;
    }

    public Customer getCustomer() {
      return customer;
    }
  }
}
