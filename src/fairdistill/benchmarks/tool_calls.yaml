# Model-written. Each request has the arguments of its call, in the order of the tool's parameters.
get_forecast:
  description: Give the weather forecast for a city.
  parameters: {city: [string, The city.], days: [integer, How many days ahead.]}
  requests:
    "What will the weather be in Oslo over the next 3 days?": [Oslo, 3]
    "Give me a five-day forecast for Nairobi.": [Nairobi, 5]
    "I fly to Lima tonight and stay 4 days. Will it rain while I'm there?": [Lima, 4]
    "Forecast for Hanoi, 2 days please.": [Hanoi, 2]
    "How cold does it get in Winnipeg in the coming 7 days?": [Winnipeg, 7]
    "We are camping near Hobart for the next six days. What weather should we expect?": [Hobart, 6]
    "Is any storm due in Manila within 10 days?": [Manila, 10]
    "Check the next two days of weather for Porto.": [Porto, 2]
    "I want to paint my fence in Leeds. Look at the weather for the next 8 days.": [Leeds, 8]
    "How hot will Tunis be for the next three days?": [Tunis, 3]
convert_money:
  description: Convert a sum from one currency to another.
  parameters: {amount: [number, The sum.], source: [string, Its ISO currency code.], target: [string, The ISO code to convert to.]}
  requests:
    "Convert 250 USD to EUR.": [250, USD, EUR]
    "How much is 80 GBP in JPY?": [80, GBP, JPY]
    "My hotel costs 1200 MXN. What is that in CAD?": [1200, MXN, CAD]
    "What do I get in CHF for 45.5 EUR?": [45.5, EUR, CHF]
    "Turn 9000 INR into AUD for me.": [9000, INR, AUD]
    "An invoice says 640 SEK, and I pay in euros. How much is it today?": [640, SEK, EUR]
    "How many US dollars are 300 BRL?": [300, BRL, USD]
    "I have 75 NZD left over. What is it worth in SGD?": [75, NZD, SGD]
    "Price in PLN of a ticket that costs 19.99 USD?": [19.99, USD, PLN]
    "Exchange 5000 ZAR to GBP at the current rate.": [5000, ZAR, GBP]
track_parcel:
  description: Say where a parcel is.
  parameters: {code: [string, The tracking code.]}
  requests:
    "Where is my parcel? The code is KD48213.": [KD48213]
    "Track ZX90017 for me.": [ZX90017]
    "My boots should have come on Monday. Tracking says to use LM55302. Any news?": [LM55302]
    "Has shipment QA11876 left the depot yet?": [QA11876]
    "Please look up the delivery status of TR70459.": [TR70459]
    "I sent my aunt a box with the number BN23940. Did it arrive?": [BN23940]
    "Status of package HH60128?": [HH60128]
    "The seller gave me the code WE34771. Find out where the lamp is.": [WE34771]
    "Is PC88205 out for delivery today?": [PC88205]
    "Nothing has come for two weeks. Can you trace VU19664?": [VU19664]
start_timer:
  description: Start a named timer.
  parameters: {name: [string, What it is for.], minutes: [integer, Its length in minutes.]}
  requests:
    "Set a 12 minute timer for the pasta.": [pasta, 12]
    "Start a timer called laundry for 45 minutes.": [laundry, 45]
    "The bread needs half an hour. Start a timer for it.": [bread, 30]
    "Time my tea for four minutes.": [tea, 4]
    "I need a timer for parking, 90 minutes.": [parking, 90]
    "Give me twenty minutes on a timer named nap.": [nap, 20]
    "Rice goes on now, so set a timer for 18 minutes.": [rice, 18]
    "Make a one-hour timer for homework.": [homework, 60]
    "Eggs, 7 minutes. Start the timer.": [egg, 7]
    "Put 25 minutes on a timer for piano.": [piano, 25]
