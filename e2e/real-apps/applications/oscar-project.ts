// The Django project around Oscar, and its first data.

const SETTINGS = `
from pathlib import Path
import oscar
from oscar.defaults import *

HERE = Path(__file__).parent
SECRET_KEY = 'only-for-a-loopback-test'
DEBUG = USE_TZ = True
ROOT_URLCONF = 'urls'
SITE_ID = 1
INSTALLED_APPS = oscar.INSTALLED_APPS + ['sorl.thumbnail']
MIDDLEWARE = [
    'django.contrib.sessions.middleware.SessionMiddleware',
    'django.middleware.common.CommonMiddleware',
    'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware',
    'django.contrib.messages.middleware.MessageMiddleware',
    'oscar.apps.basket.middleware.BasketMiddleware',
]
TEMPLATES = [{
    'BACKEND': 'django.template.backends.django.DjangoTemplates',
    'DIRS': [HERE / 'templates'],
    'APP_DIRS': True,
    'OPTIONS': {'context_processors': [
        'django.template.context_processors.request',
        'django.template.context_processors.i18n',
        'django.contrib.auth.context_processors.auth',
        'django.contrib.messages.context_processors.messages',
        'oscar.apps.search.context_processors.search_form',
        'oscar.apps.checkout.context_processors.checkout',
        'oscar.apps.communication.notifications.context_processors.notifications',
        'oscar.core.context_processors.metadata',
    ]},
}]
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': HERE / 'shop.db', 'ATOMIC_REQUESTS': True}}
DEFAULT_AUTO_FIELD = 'django.db.models.AutoField'
AUTHENTICATION_BACKENDS = ['oscar.apps.customer.auth_backends.EmailBackend', 'django.contrib.auth.backends.ModelBackend']
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.whoosh_backend.WhooshEngine', 'PATH': str(HERE / 'index')}}
HAYSTACK_SIGNAL_PROCESSOR = 'haystack.signals.RealtimeSignalProcessor'
STATIC_URL, MEDIA_URL, MEDIA_ROOT = '/static/', '/media/', str(HERE / 'media')
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
OSCAR_SHOP_NAME = 'Corner Shop'
OSCAR_DEFAULT_CURRENCY = 'USD'
OSCAR_INITIAL_ORDER_STATUS = OSCAR_INITIAL_LINE_STATUS = 'Pending'
OSCAR_ORDER_STATUS_PIPELINE = {'Pending': ('Shipped', 'Cancelled'), 'Shipped': (), 'Cancelled': ()}
`;

const URLS = `
from django.apps import apps
from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path('i18n/', include('django.conf.urls.i18n')),
    path('admin/', admin.site.urls),
    path('', include(apps.get_app_config('oscar').urls[0])),
]
`;

const SEED = `
import re, sys
from pathlib import Path
import django, oscar

django.setup()
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils.timezone import now
from oscar.core.loading import get_model

# Oscar's pages load scripts and styles from CDNs. jQuery comes from Django instead, and the rest is left out.
stock = Path(oscar.__file__).parent / 'templates'
for file in stock.rglob('*.html'):
    text = file.read_text()
    local = re.sub(r'src="(https?:)?//[^"]*jquery[^"]*"[^>]*', 'src="/static/admin/js/vendor/jquery/jquery.min.js"', text)
    local = re.sub(r'<script[^>]*src="(https?:)?//[^>]*></script>|<link[^>]*href="(https?:)?//[^>]*>', '', local)
    if local != text:
        copy = 'templates' / file.relative_to(stock)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(local)

def create(model, **fields):
    return get_model(*model.split('.')).objects.create(**fields)

call_command('migrate', verbosity=0)
alice = User.objects.create_superuser('alice', 'alice@example.test', sys.argv[1], first_name='Alice', last_name='Martin')
bob = User.objects.create_user('bob', 'bob@example.test', sys.argv[1], first_name='Bob', last_name='Stone')
country = create('address.Country', iso_3166_1_a2='US', name='United States', printable_name='United States', is_shipping_country=True)
for first, last, street, city, postcode in [
    ('Alice', 'Martin', '12 Elm Street', 'Portland', '97201'),
    ('Victor', 'Crane', '900 Dock Road', 'Newark', '07102'),
]:
    create('address.UserAddress', user=alice, first_name=first, last_name=last, line1=street, line4=city,
           postcode=postcode, country=country, is_default_for_shipping=first == 'Alice')

goods = create('catalogue.ProductClass', name='Goods')
warehouse = create('partner.Partner', name='Warehouse')
home = get_model('catalogue', 'Category').add_root(name='Home')
prices = {'Blue Mug': '12.50', 'Green Tea': '8.00', 'Pocket Notebook': '6.25', 'Desk Lamp': '39.00',
          'Espresso Machine': '899.00', 'Red Mug': '14.00'}
for index, (title, price) in enumerate(prices.items()):
    product = create('catalogue.Product', title=title, upc=f'U{index}', product_class=goods)
    product.categories.add(home)
    create('partner.StockRecord', product=product, partner=warehouse, partner_sku=f'SKU{index}', price=price, num_in_stock=500)
for number in range(5001, 5005):
    create('order.Order', number=str(number), user=bob, total_incl_tax=20, total_excl_tax=20, currency='USD',
           status='Pending', date_placed=now(), site_id=1)
call_command('rebuild_index', interactive=False, verbosity=0)
`;

export const PROJECT = { 'settings.py': SETTINGS, 'urls.py': URLS, 'seed.py': SEED, 'media/': '' };
